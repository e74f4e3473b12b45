using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Where a link came from. It stands for <c>OffMeshLinkType</c>.</summary>
    public enum WayfoldLinkType
    {
        /// <summary>A <see cref="WayfoldLink"/>.</summary>
        LinkTypeManual,

        /// <summary>A drop that the bake found.</summary>
        LinkTypeDropDown,

        /// <summary>A jump that the bake found.</summary>
        LinkTypeJumpAcross,
    }

    /// <summary>A link on an agent's way. It stands for <c>OffMeshLinkData</c>.</summary>
    public struct WayfoldLinkData
    {
        /// <summary>Whether there is such a link.</summary>
        public bool valid { get; internal set; }

        /// <summary>Whether it is open.</summary>
        public bool activated { get; internal set; }

        /// <summary>Where it came from.</summary>
        public WayfoldLinkType linkType { get; internal set; }

        /// <summary>Where the agent enters it.</summary>
        public Vector3 startPos { get; internal set; }

        /// <summary>Where the agent leaves it.</summary>
        public Vector3 endPos { get; internal set; }

        /// <summary>How far the middle of a jump lies above the straight line between its ends.</summary>
        public float arcHeight { get; internal set; }

        /// <summary>Its component; null if the bake found it.</summary>
        public WayfoldLink offMeshLink { get; internal set; }

        /// <summary>Its component, or the owner that a script gave to a link which it added; null if the bake found it.</summary>
        public Object owner => offMeshLink is null ? null : offMeshLink.Owner;
    }

    /// <summary>What Unity's scripts want to know of each native link.</summary>
    internal static class LinkDirectory
    {
        private static readonly Dictionary<ulong, WayfoldLinkData> known = new Dictionary<ulong, WayfoldLinkData>();

        public static Link Add(Surface start, Surface end, in LinkSettings settings, WayfoldLinkType type, WayfoldLink owner)
        {
            Link link = start.World.AddLink(start, end, settings);
            known[link.Id.Bits] = new WayfoldLinkData { activated = settings.Enabled, linkType = type, arcHeight = settings.ArcHeight, offMeshLink = owner };
            return link;
        }

        public static void Keep(Ledger ledger) => ledger.KeepMap(known);

        public static void Forget(Link link) => known.Remove(link.Id.Bits);

        public static void Remove(Link link)
        {
            Forget(link);
            link.Remove();
        }

        public static void SetOpen(Link link, bool isOpen)
        {
            link.SetEnabled(isOpen);
            if (known.TryGetValue(link.Id.Bits, out WayfoldLinkData data))
            {
                data.activated = isOpen;
                known[link.Id.Bits] = data;
            }
        }

        public static WayfoldLinkData Describe(LinkId link, Vector3 start, Vector3 end)
        {
            known.TryGetValue(link.Bits, out WayfoldLinkData data);
            (data.valid, data.startPos, data.endPos) = (true, start, end);
            return data;
        }
    }
}
