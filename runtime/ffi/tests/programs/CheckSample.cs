// Drives the Unity sample as Unity would, against the stand-in.

using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Cardpress;
using UnityEngine;
using UnityEngine.Networking;

internal static partial class Check
{
    private const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

    private static void Sample()
    {
        Publish("first.cards");
        var sample = new CardTexture { blob = "live.cards", id = 1, width = 200, finish = "foil" };
        Send("Start", sample);
        foreach (string text in new[] { "power+=2", "color=blue", "name=Æther Wyrm" }) sample.Modify(text);
        Send("Update", sample);
        Texture2D texture = TextureOf(sample);
        byte[] before = texture.Uploaded.ToArray();
        Save("texture", before);
        Publish("second.cards");
        Until(() =>
        {
            Send("Update", sample);
            return !texture.Uploaded.SequenceEqual(before);
        });
        Send("OnDestroy", sample);
        Same($"{texture.Destroyed} {Join(Debug.Warnings)}", "True ");
    }

    private static void SampleOnAndroid()
    {
        Application.streamingAssetsPath = "jar:file:///data/app/game.apk!/assets";
        CardTexture[] cards = new[] { "first.cards", "first.cards", "lost.cards" }
            .Select(blob => new CardTexture { blob = blob, id = 1, width = 200, finish = "foil" }).ToArray();
        Send("Start", cards);
        foreach (string text in new[] { "power+=2", "color=blue", "name=Æther Wyrm" }) cards[1].Modify(text);
        Send("Update", cards);
        Same(TextureOf(cards[1]).Uploaded.SequenceEqual(File.ReadAllBytes(Path.Combine(outDir, "texture.raw"))), true);
        Same($"{UnityWebRequest.Sent} {Join(Debug.Warnings)}", "2 Cannot load lost.cards: HTTP/1.1 404 Not Found");
        File.Copy("first.cards", "lost.cards");
        Time.time += 10;
        for (int frame = 0; frame < 2; frame++) Send("Update", cards);
        File.Delete("lost.cards");
        Same($"{UnityWebRequest.Sent} {TextureOf(cards[2]).width}", "3 200");
        Send("OnDestroy", cards);
    }

    // The editor is the costlier case, as it reads the whole blob and has a thread to watch it.
    private static void SixtyCards(string blob)
    {
        uint[] ids;
        using (Database db = Database.Open(blob)) ids = db.Search("").ToArray();
        CardTexture[] cards = Enumerable.Range(0, 60).Select(i => new CardTexture { blob = blob, id = ids[i % ids.Length] }).ToArray();
        Send("Start", cards);
        for (int frame = 0; frame < 3; frame++) Send("Update", cards);
        Same(cards.All(card => TextureOf(card).Uploaded.Any(value => value > 0)), true);
        Same(cards.Select(card => ((Card)typeof(CardTexture).GetField("card", Hidden).GetValue(card)).Database).Distinct().Count(), 1);
        string peak = File.ReadLines("/proc/self/status").Single(line => line.StartsWith("VmHWM:"));
        long megabytes = long.Parse(string.Concat(peak.Where(char.IsDigit))) * 1024 / 1000000;
        Console.WriteLine($"sixty cards take one database, and a process of {megabytes} MB");
        Same(megabytes < 150, true);
    }

    // Each call is one frame.
    private static void Send(string message, params CardTexture[] cards)
    {
        Time.frameCount++;
        foreach (CardTexture card in cards) typeof(CardTexture).GetMethod(message, Hidden).Invoke(card, null);
    }

    private static Texture2D TextureOf(CardTexture card) => (Texture2D)card.GetComponent<Renderer>().material.mainTexture;
}
