// Put this on a quad. It shows one card with moving foil, and follows the blob as it is rebuilt.

using System.Collections.Generic;
using Cardpress;
using UnityEngine;

[RequireComponent(typeof(Renderer))]
public sealed class CardTexture : MonoBehaviour
{
    [Tooltip("A path in StreamingAssets, or the full path of build/live/<game>.cards")]
    public string blob = "starter.cards";
    public uint id = 1;
    public int width = 400;
    [Tooltip("One of the layout's finishes. Leave it empty for the card's own.")]
    public string finish = "";

    // A modification is checked against the database, so it waits here until that has arrived.
    private readonly Queue<string> waiting = new Queue<string>();
    private CardLibrary library;
    private DrawOptions options;
    private Chain chain;
    private Card card;
    private Texture2D texture;
    private bool needsLoading = true;
    private bool shines;

    /// <summary>Changes the card from the next frame on, as in Modify("might+=2").</summary>
    public void Modify(string modification)
    {
        waiting.Enqueue(modification);
        needsLoading = true;
    }

    private void Start()
    {
        options = new DrawOptions();
        chain = new Chain();
        if (finish != "") options.Finish(finish);
        library = CardLibrary.Acquire(blob);
        library.Loaded += OnLoaded;
    }

    private void Update()
    {
        library?.Poll();
        if (library?.Database == null) return;
        bool isNew = needsLoading && Load();
        if (isNew || shines) library.Draw(card, texture, options.Tilt(Time.time / 4));
    }

    private void OnLoaded(Changes changes) => needsLoading |= changes == null || changes.Affects(id);

    // It gives false, and keeps the old picture, if the database has no such card.
    private bool Load()
    {
        while (waiting.Count > 0) chain.Push(library.Database, waiting.Dequeue());
        needsLoading = false;
        using (Card printed = library.Database.Card(id))
        {
            if (printed == null)
            {
                Debug.LogWarning("There is no card " + id);
                return false;
            }
            Card next = printed.Modified(chain);
            card?.Dispose();
            card = next;
        }
        int height = card.HeightFor(width, options);
        if (texture == null || texture.width != width || texture.height != height)
        {
            if (texture != null) Destroy(texture);
            texture = new Texture2D(width, height, TextureFormat.RGBA32, false);
            GetComponent<Renderer>().material.mainTexture = texture;
        }
        shines = finish == "" ? card.Finish != null : finish != "none";
        return true;
    }

    private void OnDestroy()
    {
        if (texture != null) Destroy(texture);
        card?.Dispose();
        chain?.Dispose();
        options?.Dispose();
        if (library == null) return;
        library.Loaded -= OnLoaded;
        library.Release();
    }
}
