// As much of Unity as Bankroll.cs names.
using System;

namespace AOT
{
    public class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine
{
    public struct Vector3 { public float x, y, z; }

    public enum RuntimePlatform { LinuxEditor, WebGLPlayer }

    public static class Application
    {
        public static RuntimePlatform platform => RuntimePlatform.LinuxEditor;
        public static string streamingAssetsPath => "StreamingAssets";
    }

    public static class Debug
    {
        public static void Log(object message) { Console.Error.WriteLine(message); }
        public static void LogException(Exception error) { Console.Error.WriteLine(error); }
    }
}
