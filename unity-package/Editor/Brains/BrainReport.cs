using System;
using System.Text.RegularExpressions;
using UnityEngine;
using Wayfold.Core;

// JsonUtility fills the fields.
#pragma warning disable CS0649

namespace Wayfold.Unity.Editor
{
    /// <summary>The library's report on a brain. The manual's page on brains describes its fields.</summary>
    [Serializable]
    internal sealed class BrainReport
    {
        public Node[] nodes;
        public Key[] keys;
        public Moment now;
        public int first;
        public Moment[] moments;

        /// <summary>It has the moments from the number <paramref name="since"/> on, and objects' names in place of their ids.</summary>
        public static BrainReport Read(Brain brain, int since) =>
            JsonUtility.FromJson<BrainReport>(Regex.Replace(brain.GetReport(since), @"<id (\d+)>", NameOf));

        private static string NameOf(Match id)
        {
            GameObject found = ulong.TryParse(id.Groups[1].Value, out ulong bits) ? WayfoldAction.ObjectOf(bits) : null;
            return found != null ? Regex.Replace(found.name, @"[""\\\p{Cc}]", "_") : id.Value;
        }

        [Serializable]
        internal sealed class Node
        {
            public string name;
            public string kind;
            public string detail;
            public string options;
            public int parent;
            public int line;
        }

        [Serializable]
        internal sealed class Key
        {
            public string name;
            public bool built_in;
        }

        [Serializable]
        internal sealed class Moment
        {
            public int number;
            public double time;
            public string path;
            public string[] why;
            public string[] states;
            public Score[] scores;
            public int[] plan;
            public string[] values;
            public Memory[] memories;
        }

        [Serializable]
        internal sealed class Score
        {
            public int node;
            public float score;
        }

        [Serializable]
        internal sealed class Memory
        {
            public string target;
            public string position;
            public string state;
            public float age;
            public float awareness;
        }
    }
}
