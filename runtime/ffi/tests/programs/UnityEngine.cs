// A stand-in for the little of Unity that the sample uses. Renderer, Pose and Rect show that no name clashes.

using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        public bool Destroyed;

        public static void Destroy(Object target) => target.Destroyed = true;
    }

    public class MonoBehaviour : Object
    {
        private readonly Object attached = new Renderer();

        public T GetComponent<T>() where T : Object => (T)attached;
    }

    public class Renderer : Object
    {
        public Material material = new Material();
    }

    public class Material : Object
    {
        public Texture mainTexture;
    }

    public class Texture : Object { }

    public enum TextureFormat { RGBA32 }

    public class Texture2D : Texture
    {
        public byte[] Uploaded;
        private readonly byte[] raw;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            raw = new byte[width * height * 4];
        }

        public void LoadRawTextureData(byte[] data) => Array.Copy(data, raw, raw.Length);

        public void Apply() => Uploaded = (byte[])raw.Clone();
    }

    public struct Pose { }

    public struct Rect { }

    public static class Application
    {
        public static string streamingAssetsPath => ".";
    }

    public static class Time
    {
        public static float time => 1;
    }

    public static class Debug
    {
        public static readonly List<string> Warnings = new List<string>();

        public static void LogWarning(object message) => Warnings.Add(message.ToString());
    }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }
}
