using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Wayfold.Core.Tests
{
    /// <summary>Looks at the compiled bindings, so that a test can cover every method.</summary>
    internal static class Api
    {
        public const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static |
            BindingFlags.Instance | BindingFlags.DeclaredOnly;

        public static readonly Assembly Assembly = typeof(World).Assembly;

        private static readonly Dictionary<short, OpCode> Codes = typeof(OpCodes).GetFields()
            .Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value);

        public static Type Named(string name) => Assembly.GetType($"Wayfold.Core.{name}", throwOnError: true);

        /// <summary>The public methods of the safe layer.</summary>
        public static IEnumerable<MethodInfo> Methods() => Assembly.GetExportedTypes()
            .Where(type => type != typeof(Imports) && !type.IsGenericType)
            .SelectMany(type => type.GetMethods(Declared))
            .Where(method => method.IsPublic);

        /// <summary>The C functions that a method can call, by any chain of calls.</summary>
        public static IEnumerable<string> ImportsReachedFrom(MethodBase start)
        {
            var seen = new HashSet<MethodBase> { start };
            var waiting = new Queue<MethodBase>(seen);
            while (waiting.Count > 0)
            {
                foreach (MethodBase callee in Callees(waiting.Dequeue()))
                {
                    if (callee.DeclaringType.Assembly == Assembly && seen.Add(callee))
                    {
                        waiting.Enqueue(callee);
                    }
                }
            }
            return seen.Where(method => method.DeclaringType == typeof(Imports)).Select(method => method.Name);
        }

        /// <summary>Calls a method with zeros, empty spans, and a new list or text where one is needed.</summary>
        public static void CallWithDefaults(MethodInfo method, object receiver)
        {
            // Reflection cannot pass spans.
            var caller = new DynamicMethod("Call", null, new[] { typeof(object) }, typeof(Api).Module);
            ILGenerator code = caller.GetILGenerator();
            if (!method.IsStatic)
            {
                code.Emit(OpCodes.Ldarg_0);
                code.Emit(method.DeclaringType.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, method.DeclaringType);
            }
            foreach (Type type in method.GetParameters().Select(parameter => parameter.ParameterType))
            {
                if (type == typeof(string))
                {
                    code.Emit(OpCodes.Ldstr, "");
                }
                else if (type.IsGenericType && type.GetGenericTypeDefinition() == typeof(ResultList<>))
                {
                    code.Emit(OpCodes.Ldc_I4_0);
                    code.Emit(OpCodes.Newobj, type.GetConstructors().Single());
                }
                else
                {
                    LocalBuilder zero = code.DeclareLocal(type.IsByRef ? type.GetElementType() : type);
                    code.Emit(type.IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc, zero);
                }
            }
            code.Emit(OpCodes.Call, method);
            if (method.ReturnType != typeof(void))
            {
                code.Emit(OpCodes.Pop);
            }
            code.Emit(OpCodes.Ret);
            ((Action<object>)caller.CreateDelegate(typeof(Action<object>)))(receiver);
        }

        private static IEnumerable<MethodBase> Callees(MethodBase method)
        {
            if (method.IsAbstract)
            {
                return Assembly.GetTypes().Where(type => type.IsSubclassOf(method.DeclaringType))
                    .Select(type => type.GetMethod(method.Name, Declared));
            }
            var callees = new List<MethodBase>();
            byte[] body = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
            for (int at = 0; at < body.Length;)
            {
                OpCode code = Codes[body[at] == 0xfe ? (short)(0xfe00 | body[at + 1]) : body[at]];
                at += code.Size;
                if (code.OperandType == OperandType.InlineMethod)
                {
                    callees.Add(method.Module.ResolveMethod(
                        BitConverter.ToInt32(body, at),
                        method.DeclaringType.GetGenericArguments(),
                        method.IsGenericMethod ? method.GetGenericArguments() : null));
                }
                at += code.OperandType switch
                {
                    OperandType.InlineNone => 0,
                    OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
                    OperandType.InlineVar => 2,
                    OperandType.InlineI8 or OperandType.InlineR => 8,
                    OperandType.InlineSwitch => 4 + 4 * BitConverter.ToInt32(body, at),
                    _ => 4,
                };
            }
            return callees;
        }
    }
}
