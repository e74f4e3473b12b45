using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>A script as words and signs, without its comments and the text of its strings, and edits to them.</summary>
    internal sealed class CSharpFile
    {
        /// <summary>The no-break and the ideographic space, as letters and as the bytes of UTF-8. A lone byte A0 may also end a letter.</summary>
        private static readonly Regex WideSpace = new Regex(@"\u00c2\u00a0|\u00e3\u0080\u0080|(?<![\u0080-\u00ff])\u00a0+|\u3000");

        private readonly List<(int Start, string Text)> tokens = new List<(int, string)>();
        private readonly SortedDictionary<int, (int End, string Text)> edits = new SortedDictionary<int, (int, string)>();
        private readonly string original;

        public CSharpFile(string text)
        {
            original = text;
            Text = Regex.Replace(WideSpace.Replace(text, space => new string(' ', space.Length)), "\r(?!\n)", "\n");
            ReadCode(0, false);
        }

        /// <summary>As long as the script, with plain spaces, and a line feed at the end of every line.</summary>
        public string Text { get; }

        public int Count => tokens.Count;

        public bool IsEdited => edits.Count > 0;

        public string NewLine => Text.Contains("\r\n") ? "\r\n" : "\n";

        /// <summary>Empty beyond either end. A literal is a lone quote.</summary>
        public string this[int index] => (uint)index < tokens.Count ? tokens[index].Text : "";

        public bool IsWord(int index) => this[index] != "" && IsLetter(this[index][0]);

        public int LineOf(int index) => 1 + Text.Take(tokens[index].Start).Count(letter => letter == '\n');

        /// <summary>The words from here on that dots join, and the index of the last.</summary>
        public string NameAt(int first, out int last)
        {
            var name = new StringBuilder(this[first]);
            for (last = first; this[last + 1] == "." && IsWord(last + 2); last += 2)
            {
                name.Append('.').Append(this[last + 2]);
            }
            return name.ToString();
        }

        /// <summary>The index of the bracket that closes the one at an index.</summary>
        public int Closing(int open)
        {
            string close = this[open] == "{" ? "}" : ")";
            int index = open;
            for (int depth = 1; depth > 0 && index < Count;)
            {
                index++;
                depth += this[index] == this[open] ? 1 : this[index] == close ? -1 : 0;
            }
            return index;
        }

        /// <summary>The indices of all that stands between the braces of the declarations with these keywords.</summary>
        public HashSet<int> Within(params string[] keywords)
        {
            var inside = new HashSet<int>();
            for (int index = 0; index < Count; index++)
            {
                if (keywords.Contains(this[index]) && IsWord(index + 1))
                {
                    int open = Enumerable.Range(index, Count - index).FirstOrDefault(next => this[next] == "{");
                    index = open > 0 ? Closing(open) : Count;
                    inside.UnionWith(Enumerable.Range(open, open > 0 ? index - open : 0));
                }
            }
            return inside;
        }

        public void Replace(int first, int last, string text) => edits[tokens[first].Start] = (EndOf(last), text);

        /// <summary>Removes tokens, and their line if nothing else is on it.</summary>
        public void Remove(int first, int last)
        {
            int start = tokens[first].Start, end = EndOf(last);
            int lineStart = start == 0 ? 0 : Text.LastIndexOf('\n', start - 1) + 1, lineEnd = Text.IndexOf('\n', end) + 1;
            bool isAlone = lineEnd > 0 && string.IsNullOrWhiteSpace(Text.Substring(lineStart, start - lineStart) + Text.Substring(end, lineEnd - end));
            edits[isAlone ? lineStart : start] = (isAlone ? lineEnd : end, "");
        }

        public override string ToString()
        {
            var edited = new StringBuilder();
            int done = 0;
            foreach (KeyValuePair<int, (int End, string Text)> edit in edits)
            {
                edited.Append(original, done, edit.Key - done).Append(edit.Value.Text);
                done = edit.Value.End;
            }
            return edited.Append(original, done, original.Length - done).ToString();
        }

        private static bool IsLetter(char letter) => char.IsLetterOrDigit(letter) || letter == '_' || letter > 127;

        private int EndOf(int index) => tokens[index].Start + tokens[index].Text.Length;

        private char At(int place) => place < Text.Length ? Text[place] : '\0';

        private int After(string end, int place) => Text.IndexOf(end, Math.Min(place, Text.Length), StringComparison.Ordinal) is int found && found >= 0 ? found + end.Length : Text.Length;

        /// <summary>Reads to the end of the text, or of a hole in an interpolated string. Returns where it stopped.</summary>
        private int ReadCode(int place, bool isHole)
        {
            for (int depth = 0; place < Text.Length;)
            {
                char letter = Text[place];
                int start = place, quote = place;
                while (At(quote) == '$' || At(quote) == '@')
                {
                    quote++;
                }
                if (isHole && depth == 0 && (letter == '}' || letter == ':'))
                {
                    return After("}", place);
                }
                if (letter == '#' || (letter == '/' && At(place + 1) == '/'))
                {
                    place = After("\n", place);
                }
                else if (letter == '/' && At(place + 1) == '*')
                {
                    place = After("*/", place + 2);
                }
                else if (At(quote) == '"' || letter == '\'')
                {
                    string prefix = Text.Substring(place, quote - place);
                    tokens.Add((quote, "\""));
                    place = ReadLiteral(quote + 1, Text[quote], prefix.Contains('@'), prefix.Contains('$'));
                }
                else
                {
                    do
                    {
                        place++;
                    }
                    while (IsLetter(letter) && IsLetter(At(place)));
                    depth += "([{".Contains(letter) ? 1 : ")]}".Contains(letter) ? -1 : 0;
                    if (!char.IsWhiteSpace(letter))
                    {
                        tokens.Add((start, Text.Substring(start, place - start)));
                    }
                }
            }
            return place;
        }

        private int ReadLiteral(int place, char quote, bool isVerbatim, bool hasHoles)
        {
            while (place < Text.Length)
            {
                char letter = Text[place++];
                bool isDoubled = At(place) == letter && ((isVerbatim && letter == quote) || (hasHoles && letter == '{'));
                if (isDoubled || (letter == '\\' && !isVerbatim))
                {
                    place++;
                }
                else if (letter == quote || (letter == '\n' && !isVerbatim))
                {
                    break;
                }
                else if (letter == '{' && hasHoles)
                {
                    place = ReadCode(place, true);
                }
            }
            return place;
        }
    }
}
