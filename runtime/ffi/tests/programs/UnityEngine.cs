// A stand-in for the little of Unity that the sample uses. Renderer, Pose and Rect show that no name clashes.

using System;
using System.Collections.Generic;
using System.IO;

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
        public readonly int width, height;
        public byte[] Uploaded;
        private readonly byte[] raw;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            this.width = width;
            this.height = height;
            raw = new byte[width * height * 4];
        }

        public void LoadRawTextureData(byte[] data) => Array.Copy(data, raw, raw.Length);

        // Unity keeps one copy of the pixels in main memory. The other is the graphics card's.
        public void Apply() => Uploaded = raw;
    }

    public struct Pose { }

    public struct Rect { }

    public static class Application
    {
        public static string streamingAssetsPath = ".";
        public static bool isEditor = true;
    }

    public static class Time
    {
        public static float time = 1;
        public static int frameCount;
    }

    public static class Debug
    {
        public static readonly List<string> Warnings = new List<string>();

        public static bool isDebugBuild => false;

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

namespace UnityEngine.Networking
{
    // It serves the files of the working folder, under any address, from the next frame on.
    public sealed class UnityWebRequest : IDisposable
    {
        public static int Sent;
        public readonly DownloadHandler downloadHandler = new DownloadHandler();
        public string error;
        private string name;
        private int frame;

        public bool isDone => Time.frameCount > frame;

        public static UnityWebRequest Get(string uri) => new UnityWebRequest { name = Path.GetFileName(uri) };

        public void SendWebRequest()
        {
            Sent++;
            frame = Time.frameCount;
            if (File.Exists(name)) downloadHandler.data = File.ReadAllBytes(name);
            else error = "HTTP/1.1 404 Not Found";
        }

        public void Dispose() { }
    }

    public sealed class DownloadHandler
    {
        public byte[] data;
    }
}
