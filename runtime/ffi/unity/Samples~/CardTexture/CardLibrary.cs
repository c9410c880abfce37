// What all the cards of one blob share: its database, and one renderer with its cache.

using System;
using System.Collections.Generic;
using System.IO;
using Cardpress;
using UnityEngine;
using UnityEngine.Networking;

public sealed class CardLibrary
{
    private const long CacheBytes = 32 << 20;
    private const float RetrySeconds = 5;
    private static readonly Dictionary<string, CardLibrary> Opened = new Dictionary<string, CardLibrary>();

    private readonly string blob, path;
    private readonly Dictionary<int, byte[]> pixelsByLength = new Dictionary<int, byte[]>();
    private int users;
    private int lastFrame = -1;
    private Live live;
    private UnityWebRequest download;
    private float retryAt = float.MaxValue;

    private CardLibrary(string blob)
    {
        this.blob = blob;
        path = Path.Combine(Application.streamingAssetsPath, blob);
        if (path.Contains("://"))
        {
            // On Android StreamingAssets lies inside the app's archive, and on WebGL on a server.
            StartDownload();
        }
        else if (Application.isEditor || Debug.isDebugBuild)
        {
            live = Live.Open(path);
            Database = live.Database;
        }
        else
        {
            Database = Database.Open(path);
        }
        Renderer = new CardRenderer();
        Renderer.SetBudget(CacheBytes);
    }

    /// <summary>Raised when the database arrives, with null, and after each rebuild, with what differs.</summary>
    public event Action<Changes> Loaded;

    /// <summary>It is null until a download has ended.</summary>
    public Database Database { get; private set; }

    public CardRenderer Renderer { get; }

    /// <summary>The library of a path in StreamingAssets, or of a full path. Call Release when you are done with it.</summary>
    public static CardLibrary Acquire(string blob)
    {
        if (!Opened.TryGetValue(blob, out CardLibrary library)) Opened[blob] = library = new CardLibrary(blob);
        library.users++;
        return library;
    }

    /// <summary>The last user to leave closes the blob.</summary>
    public void Release()
    {
        if (--users > 0) return;
        Opened.Remove(blob);
        download?.Dispose();
        live?.Dispose();
        Database?.Dispose();
        Renderer.Dispose();
    }

    /// <summary>Takes up a finished download or a rebuild. Any card may call it, and it works once a frame.</summary>
    public void Poll()
    {
        if (lastFrame == Time.frameCount) return;
        lastFrame = Time.frameCount;
        try
        {
            if (download != null && download.isDone) FinishDownload();
            else if (Time.time >= retryAt) StartDownload();
            Changes changes = live?.Poll();
            if (changes == null) return;
            Database.Dispose();
            Database = live.Database;
            Loaded?.Invoke(changes);
        }
        catch (CardpressException error)
        {
            Debug.LogWarning($"Cannot load {blob}: {error.Message}");
        }
    }

    /// <summary>Draws a card into a texture, through pixels that all cards of its size share.</summary>
    public void Draw(Card card, Texture2D texture, DrawOptions options)
    {
        int length = texture.width * texture.height * 4;
        if (!pixelsByLength.TryGetValue(length, out byte[] pixels)) pixelsByLength[length] = pixels = new byte[length];
        var target = new Target(pixels, texture.width, texture.height) { Rows = Rows.BottomUp };
        Renderer.Draw(card, target, options);
        texture.LoadRawTextureData(target.Pixels);
        texture.Apply();
    }

    private void StartDownload()
    {
        retryAt = float.MaxValue;
        download = UnityWebRequest.Get(path);
        download.SendWebRequest();
    }

    private void FinishDownload()
    {
        retryAt = Time.time + RetrySeconds;
        using (UnityWebRequest done = download)
        {
            download = null;
            if (done.error != null) throw new CardpressException(Status.Io, done.error);
            Database = Database.FromBytes(done.downloadHandler.data);
        }
        retryAt = float.MaxValue;
        Loaded?.Invoke(null);
    }
}
