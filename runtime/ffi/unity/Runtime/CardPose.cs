// Where a card lies in a scene.

using System;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>
    /// A card's place in a scene, in pixels, with y growing downwards. It starts upright, with its middle at the
    /// origin. Each step acts on the result of those before, changes this object and returns it.
    /// </summary>
    public sealed class CardPose : IDisposable
    {
        internal readonly Handle Handle;

        /// <summary>A card that is this many pixels wide at rest. Keep that fixed, and zoom with Scale.</summary>
        public CardPose(int width)
        {
            Check(Native.cardpress_pose_new((uint)NotNegative(width, nameof(width)), out IntPtr pose));
            Handle = new Handle(pose, Native.cardpress_pose_free);
        }

        /// <summary>Whether Flip has turned the other side up.</summary>
        public bool IsReversed
        {
            get
            {
                Check(Native.cardpress_pose_is_reversed(Handle, out bool reversed));
                return reversed;
            }
        }

        /// <summary>Makes it as new, so that one pose serves every frame.</summary>
        public CardPose Reset(int width) => After(Native.cardpress_pose_reset(Handle, (uint)NotNegative(width, nameof(width))));

        /// <summary>Applies any affine map: x, y goes to ax + cy + e, bx + dy + f.</summary>
        public CardPose Transform(float a, float b, float c, float d, float e, float f) =>
            After(Native.cardpress_pose_transform(Handle, a, b, c, d, e, f));

        /// <summary>Moves it, by fractions of a pixel too.</summary>
        public CardPose Translate(float x, float y) => After(Native.cardpress_pose_translate(Handle, x, y));

        /// <summary>Scales it about the origin.</summary>
        public CardPose Scale(float factor) => After(Native.cardpress_pose_scale(Handle, factor));

        /// <summary>Turns it clockwise about the origin.</summary>
        public CardPose Rotate(float radians) => After(Native.cardpress_pose_rotate(Handle, radians));

        /// <summary>Turns it over. Past a quarter turn it shows a second face, or else the card back.</summary>
        public CardPose Flip(float radians) => After(Native.cardpress_pose_flip(Handle, radians));

        /// <summary>From 0, unseen, to 1.</summary>
        public CardPose Opacity(float opacity) => After(Native.cardpress_pose_opacity(Handle, opacity));

        /// <summary>Keeps it inside a rectangle of the scene.</summary>
        public CardPose Clip(int x, int y, int width, int height) => After(Native.cardpress_pose_clip(
            Handle, x, y, (uint)NotNegative(width, nameof(width)), (uint)NotNegative(height, nameof(height))));

        /// <summary>The point of the card, in card units, under a point of the scene. False off the card.</summary>
        public bool Locate(Database db, float x, float y, out float cardX, out float cardY) =>
            Check(Native.cardpress_pose_locate(Handle, NotNull(db, nameof(db)).Handle, x, y, out cardX, out cardY));

        /// <summary>As <see cref="Locate"/>, for a card of any size.</summary>
        public bool LocateOn(Card card, float x, float y, out float cardX, out float cardY, DrawOptions options = null) =>
            Check(Native.cardpress_pose_locate_on(Handle, NotNull(card, nameof(card)).Handle, DrawOptions.HandleOf(options), x, y, out cardX, out cardY));

        /// <summary>The pixels of the scene that blending a card may change. Null if it cannot be seen.</summary>
        public CardRect Bounds(Card card, DrawOptions options = null) =>
            Check(Native.cardpress_pose_bounds(Handle, NotNull(card, nameof(card)).Handle, DrawOptions.HandleOf(options), out Native.Rect bounds))
                ? new CardRect(bounds)
                : null;

        public void Dispose() => Handle.Dispose();

        private CardPose After(Status status)
        {
            Check(status);
            return this;
        }
    }
}
