using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>All that one bake reads.</summary>
    internal sealed class BakeInput
    {
        public readonly List<Group> Groups = new List<Group>();
        public RigidPose Pose;
        public BakeSettings Settings;

        /// <summary>In the navmesh's space; null for all of the shapes.</summary>
        public Bounds? Bounds;

        /// <summary>Navmeshes whose tiles stay where <see cref="BakeSettings.Tiles"/> does not reach; or null.</summary>
        public List<BakedMesh> Preserved;

        /// <summary>Added to the message if the bake fails; or null.</summary>
        public string Advice;

        /// <summary>The distance from the bounds within which geometry still shapes the navmesh.</summary>
        public float Margin(IEnumerable<WayfoldAgentType> types) =>
            types.Select(type => Mathf.Max(type.radius, type.height)).DefaultIfEmpty().Max() + 4 * Settings.CellSize;

        /// <summary>Agent types that see the same level, and so are baked together.</summary>
        public sealed class Group
        {
            public Group(List<WayfoldAgentType> types, List<Shape> shapes)
            {
                // The library lets the later volume win, and Unity the higher area. The sort keeps the order of the rest.
                Shapes = shapes.OrderBy(shape => shape.Role == Role.AreaVolume ? shape.Area : -1).ToList();
                Types = types;
            }

            public List<WayfoldAgentType> Types { get; }

            public List<Shape> Shapes { get; }
        }
    }
}
