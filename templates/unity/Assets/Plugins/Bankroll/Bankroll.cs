using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using AOT;
using UnityEngine;

/// <summary>
/// Plays a Wwise title in a WebGL build. Elsewhere it is silent, and posts end at once.
/// A game object is any number, such as GetInstanceID(). 0 is global, and the listener.
/// </summary>
public static class Bankroll
{
    public delegate void MarkerHandler(string label, float position);
    /// <summary>Bars and beats count from 0. The beat sounds in <c>delay</c> seconds.</summary>
    public delegate void BeatHandler(int bar, int beat, float delay);

    enum Notice { Loaded, Ended, Marker, Beat }
    delegate void Listener(Notice notice, int id, IntPtr text, int bar, int beat, float seconds);

    sealed class Handlers
    {
        public Action<string> End;
        public MarkerHandler Marker;
        public BeatHandler Beat;
    }

    const string Library = "__Internal";
    static readonly Listener listener = Hear;
    static readonly Dictionary<int, Handlers> posts = new Dictionary<int, Handlers>();
    static readonly Dictionary<int, Action<string>> loads = new Dictionary<int, Action<string>>();
    static int lastLoad;
    static bool started;

    /// <summary>
    /// Loads the title from this folder of StreamingAssets. Calls can follow at once. The first call
    /// of any kind does this, with the default folder.
    /// </summary>
    public static void Init(string folder = "sound")
    {
        if (started || Application.platform != RuntimePlatform.WebGLPlayer) return;
        started = true;
        Bankroll_Init(Application.streamingAssetsPath + "/" + folder + "/global.js", listener);
    }

    /// <summary>Returns the playing ID. <c>onEnd</c> is given the reason, such as "finished".</summary>
    public static int Post(string name, int gameObject = 0, Action<string> onEnd = null,
        MarkerHandler onMarker = null, BeatHandler onBeat = null)
    {
        if (!Ready())
        {
            onEnd?.Invoke("refused");
            return 0;
        }
        int playing = Bankroll_Post(name, gameObject);
        if (onEnd == null && onMarker == null && onBeat == null) return playing;
        posts[playing] = new Handlers { End = onEnd, Marker = onMarker, Beat = onBeat };
        Bankroll_OnEnd(playing);
        if (onMarker != null) Bankroll_OnMarker(playing);
        if (onBeat != null) Bankroll_OnBeat(playing);
        return playing;
    }

    /// <summary>Loads a bank or an event. <c>onDone</c> is given null, or what went wrong.</summary>
    public static void Load(string name, Action<string> onDone = null)
    {
        if (Ready()) Bankroll_Load(name, Request(onDone));
        else onDone?.Invoke(null);
    }

    /// <summary>As Load, but it stays until each Hold of the name has had its ReleaseHold.</summary>
    public static void Hold(string name, Action<string> onDone = null)
    {
        if (Ready()) Bankroll_Hold(name, Request(onDone));
        else onDone?.Invoke(null);
    }

    public static void ReleaseHold(string name)
    {
        if (Ready()) Bankroll_ReleaseHold(name);
    }

    public static void SetPosition(int gameObject, Vector3 position)
    {
        if (Ready()) Bankroll_SetPosition(gameObject, position.x, position.y, position.z);
    }

    public static void SetOrientation(int gameObject, Vector3 front, Vector3 up)
    {
        if (Ready()) Bankroll_SetOrientation(gameObject, front.x, front.y, front.z, up.x, up.y, up.z);
    }

    /// <summary>Fades out one post.</summary>
    public static void Stop(int playing, float seconds = 0)
    {
        if (Ready()) Bankroll_Stop(playing, seconds);
    }

    public static void Pause(int playing, float seconds = 0)
    {
        if (Ready()) Bankroll_Pause(playing, seconds);
    }

    public static void Resume(int playing, float seconds = 0)
    {
        if (Ready()) Bankroll_Resume(playing, seconds);
    }

    public static void Seek(int playing, float seconds)
    {
        if (Ready()) Bankroll_Seek(playing, seconds);
    }

    /// <summary>Stops all on a game object or, given 0, everything.</summary>
    public static void StopAll(int gameObject = 0, float seconds = 0)
    {
        if (Ready()) Bankroll_StopAll(gameObject, seconds);
    }

    public static void SetState(string group, string value)
    {
        if (Ready()) Bankroll_SetState(group, value);
    }

    public static void SetSwitch(string group, string value, int gameObject = 0)
    {
        if (Ready()) Bankroll_SetSwitch(group, value, gameObject);
    }

    public static void SetParameter(string name, float value, int gameObject = 0)
    {
        if (Ready()) Bankroll_SetParameter(name, value, gameObject);
    }

    public static void PostTrigger(string name, int gameObject = 0)
    {
        if (Ready()) Bankroll_PostTrigger(name, gameObject);
    }

    /// <summary>Frees a game object, as in OnDestroy. What is playing on it goes on.</summary>
    public static void Release(int gameObject)
    {
        if (Ready()) Bankroll_Release(gameObject);
    }

    /// <summary>The volume is a gain: 1 is as authored.</summary>
    public static void SetBusVolume(string bus, float volume)
    {
        if (Ready()) Bankroll_SetBusVolume(bus, volume);
    }

    public static void PauseBus(string bus, float seconds = 0)
    {
        if (Ready()) Bankroll_PauseBus(bus, seconds);
    }

    public static void ResumeBus(string bus, float seconds = 0)
    {
        if (Ready()) Bankroll_ResumeBus(bus, seconds);
    }

    public static void StopBus(string bus, float seconds = 0)
    {
        if (Ready()) Bankroll_StopBus(bus, seconds);
    }

    public static void SetLanguage(string language)
    {
        if (Ready()) Bankroll_SetLanguage(language);
    }

    public static void Unload(string name)
    {
        if (Ready()) Bankroll_Unload(name);
    }

    static int Request(Action<string> onDone)
    {
        loads[++lastLoad] = onDone;
        return lastLoad;
    }

    static bool Ready()
    {
        Init();
        return started;
    }

    [MonoPInvokeCallback(typeof(Listener))]
    static void Hear(Notice notice, int id, IntPtr text, int bar, int beat, float seconds)
    {
        // An exception must not unwind into the browser.
        try
        {
            Dispatch(notice, id, Marshal.PtrToStringUTF8(text), bar, beat, seconds);
        }
        catch (Exception error)
        {
            Debug.LogException(error);
        }
    }

    static void Dispatch(Notice notice, int id, string text, int bar, int beat, float seconds)
    {
        if (notice == Notice.Loaded)
        {
            Action<string> onDone = loads[id];
            loads.Remove(id);
            onDone?.Invoke(text == "" ? null : text);
        }
        else if (posts.TryGetValue(id, out Handlers handlers))
        {
            if (notice == Notice.Marker) handlers.Marker(text, seconds);
            else if (notice == Notice.Beat) handlers.Beat(bar, beat, seconds);
            else
            {
                posts.Remove(id);
                handlers.End?.Invoke(text);
            }
        }
    }

    [DllImport(Library)] static extern void Bankroll_Init(string scriptUrl, Listener listener);
    [DllImport(Library)] static extern int Bankroll_Post(string name, int gameObject);
    [DllImport(Library)] static extern void Bankroll_Load(string name, int request);
    [DllImport(Library)] static extern void Bankroll_Hold(string name, int request);
    [DllImport(Library)] static extern void Bankroll_ReleaseHold(string name);
    [DllImport(Library)] static extern void Bankroll_OnEnd(int playing);
    [DllImport(Library)] static extern void Bankroll_OnMarker(int playing);
    [DllImport(Library)] static extern void Bankroll_OnBeat(int playing);
    [DllImport(Library)] static extern void Bankroll_SetPosition(int gameObject, float x, float y, float z);
    [DllImport(Library)] static extern void Bankroll_SetOrientation(int gameObject, float x, float y, float z, float upX, float upY, float upZ);
    [DllImport(Library)] static extern void Bankroll_Stop(int playing, float seconds);
    [DllImport(Library)] static extern void Bankroll_Pause(int playing, float seconds);
    [DllImport(Library)] static extern void Bankroll_Resume(int playing, float seconds);
    [DllImport(Library)] static extern void Bankroll_Seek(int playing, float seconds);
    [DllImport(Library)] static extern void Bankroll_StopAll(int gameObject, float seconds);
    [DllImport(Library)] static extern void Bankroll_SetState(string group, string value);
    [DllImport(Library)] static extern void Bankroll_SetSwitch(string group, string value, int gameObject);
    [DllImport(Library)] static extern void Bankroll_SetParameter(string name, float value, int gameObject);
    [DllImport(Library)] static extern void Bankroll_PostTrigger(string name, int gameObject);
    [DllImport(Library)] static extern void Bankroll_Release(int gameObject);
    [DllImport(Library)] static extern void Bankroll_SetBusVolume(string bus, float volume);
    [DllImport(Library)] static extern void Bankroll_PauseBus(string bus, float seconds);
    [DllImport(Library)] static extern void Bankroll_ResumeBus(string bus, float seconds);
    [DllImport(Library)] static extern void Bankroll_StopBus(string bus, float seconds);
    [DllImport(Library)] static extern void Bankroll_SetLanguage(string language);
    [DllImport(Library)] static extern void Bankroll_Unload(string name);
}
