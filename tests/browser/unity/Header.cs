// Prints what Bankroll.cs imports as a C header, much as IL2CPP would declare it.
using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

static class Header
{
    static string TypeOf(Type type)
    {
        if (type == typeof(void)) return "void";
        if (type == typeof(int) || type.IsEnum) return "int";
        if (type == typeof(float)) return "float";
        if (type == typeof(string) || type == typeof(IntPtr)) return "const char *";
        return type.Name;
    }

    static string Signature(string name, MethodInfo method)
    {
        var parameters = method.GetParameters().Select(parameter => TypeOf(parameter.ParameterType));
        return $"{TypeOf(method.ReturnType)} {name}({string.Join(", ", parameters)});";
    }

    static void Main()
    {
        const BindingFlags hidden = BindingFlags.NonPublic | BindingFlags.Static;
        Type notice = typeof(Bankroll).GetNestedType("Notice", hidden);
        Type listener = typeof(Bankroll).GetNestedType("Listener", hidden);
        Console.WriteLine($"enum {{ {string.Join(", ", Enum.GetNames(notice))} }};");
        Console.WriteLine("typedef " + Signature("(*Listener)", listener.GetMethod("Invoke")));
        foreach (MethodInfo method in typeof(Bankroll).GetMethods(hidden))
        {
            if (method.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
                Console.WriteLine(Signature(method.Name, method));
        }

        // As in the editor, where there is nothing to import.
        Bankroll.Init();
        Bankroll.SetPosition(1, new Vector3());
        Bankroll.Post("weapon_fire", 1, onEnd: Debug.Log);
    }
}
