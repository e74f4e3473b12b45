using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Binds the curves of an animation clip to the new components.</summary>
    internal static class CurveConversion
    {
        /// <summary>An item of one of the clip's lists of curves, and of its list of bindings.</summary>
        private static readonly Regex Curve = new Regex(@"^  - .*\n(?:   .*\n)*", RegexOptions.Multiline), Binding = new Regex(@"^    - .*\n(?:     .*\n)*", RegexOptions.Multiline);

        private static readonly Regex Class = new Regex(@"(?<=\s(?:classID|typeID): )\d+");
        private static readonly Regex Script = new Regex(@"(?<=\sscript: )\{[^}]*\}");
        private static readonly Regex Attribute = new Regex(@"(?<=\sattribute: )\S+");

        /// <summary>It is given functions to call with each change, and with each curve that cannot be carried over.</summary>
        public static string Convert(string clip, ProjectFiles project, Action<string> changed, Action<string> stop)
        {
            string Rebind(string item, ComponentMapping mapping, string attribute) => Attribute.Replace(
                Script.Replace(Class.Replace(item, $"{YamlObject.MonoBehaviour}"), project.ScriptOf(mapping.Type)), _ => attribute);

            clip = Curve.Replace(clip, curve =>
            {
                if (!(MappingOf(curve.Value) is ComponentMapping mapping))
                {
                    return curve.Value;
                }
                string property = Attribute.Match(curve.Value).Value, renamed = mapping.PathOf(property);
                if (renamed == null || renamed.Contains("Array"))
                {
                    stop($"a curve animates {property} of a {mapping.Name}, which cannot be animated on a {mapping.Type.Name}. Remove the curve.");
                    return curve.Value;
                }
                changed("a curve");
                string keys = ComponentMapping.IsDoubled(property)
                    ? Regex.Replace(curve.Value, @"(?<=\s(?:value|inSlope|outSlope): )\S+", number => ComponentMapping.Doubled(number.Value))
                    : curve.Value;
                return Rebind(keys, mapping, renamed);
            });

            return Regex.Replace(clip, @"genericBindings:\r?\n(    [- ].*\n)*", list => Binding.Replace(list.Value, binding =>
            {
                ComponentMapping mapping = MappingOf(binding.Value);
                string property = mapping?.Fields.Keys.SelectMany(field => new[] { field, $"{field}.x", $"{field}.y", $"{field}.z" }).Append("m_Enabled")
                    .FirstOrDefault(candidate => Hash(candidate) == Attribute.Match(binding.Value).Value);
                return property == null ? binding.Value : Rebind(binding.Value, mapping, Hash(mapping.PathOf(property)));
            }));
        }

        /// <summary>A binding names its property by its CRC-32. Unity's own function is in a module that a project may lack.</summary>
        private static string Hash(string property)
        {
            uint sum = uint.MaxValue;
            foreach (char letter in property)
            {
                sum ^= letter;
                for (int bit = 0; bit < 8; bit++)
                {
                    sum = (sum & 1) != 0 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
                }
            }
            return (~sum).ToString(CultureInfo.InvariantCulture);
        }

        private static ComponentMapping MappingOf(string item) =>
            Class.Match(item) is Match id && id.Success ? ComponentMapping.Of((int)YamlReference.ParseID(id.Value), Script.Match(item).Value) : null;
    }
}
