// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>
    /// A way between two points of the mesh that is not walked. Start from <c>Default</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct LinkSettings
    {
        private int size;

        /// <summary>Where it is entered.</summary>
        public Vec3 Start;

        /// <summary>Where it is left.</summary>
        public Vec3 End;

        private int twoWay;

        /// <summary>
        /// If true, it can also be crossed from the end to the start. Default true.
        /// </summary>
        public bool TwoWay
        {
            readonly get => twoWay != 0;
            set => twoWay = value ? 1 : 0;
        }

        private int hasCost;

        /// <summary>
        /// If true, <c>Cost</c> applies. By default it costs its length times the cost of its
        /// area.
        /// </summary>
        public bool HasCost
        {
            readonly get => hasCost != 0;
            set => hasCost = value ? 1 : 0;
        }

        /// <summary>The whole cost of crossing.</summary>
        public float Cost;

        /// <summary>A filter that closes this area closes the link. Default 0.</summary>
        public int Area;

        /// <summary>How far each end may be from the mesh, in metres. Default 1.</summary>
        public float SnapDistance;

        private int enabled;

        /// <summary>If true, it can be crossed now. Default true.</summary>
        public bool Enabled
        {
            readonly get => enabled != 0;
            set => enabled = value ? 1 : 0;
        }
    }

    /// <summary>
    /// A jump or a drop that a bake found. The fields are those of <c>LinkSettings</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct GeneratedLink
    {
        /// <summary>Its start.</summary>
        public Vec3 Start;

        /// <summary>Its end.</summary>
        public Vec3 End;

        /// <summary>Its two way.</summary>
        public int TwoWay;

        /// <summary>Its area.</summary>
        public int Area;

        /// <summary>Its snap distance.</summary>
        public float SnapDistance;

        private fixed int reserved[3];
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a link whose ends lie on these surfaces. A link within one surface takes effect
        /// with its next build, and one between two at once.
        /// </summary>
        public Link AddLink(SurfaceId startSurface, SurfaceId endSurface, in LinkSettings settings)
        {
            LinkId linkValue = default;
            fixed (LinkSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_link_add(Id, startSurface, endSurface, settingsPointer, &linkValue), this);
            }
            return new Link(this, linkValue);
        }

        /// <summary>
        /// Adds a link whose ends lie on these surfaces. A link within one surface takes effect
        /// with its next build, and one between two at once.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Link AddLink(SurfaceId startSurface, SurfaceId endSurface)
            => AddLink(startSurface, endSurface, Core.LinkSettings.Default);
    }

    public unsafe partial struct Link
    {
        /// <summary>Removes a link. It is closed at once.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_link_remove(World.Id, Id), owner);
        }

        /// <summary>Opens or closes a link at once. Agents that need it plan again.</summary>
        public void SetEnabled(bool enabled)
        {
            Library.Check(Imports.wf_link_set_enabled(World.Id, Id, enabled ? 1 : 0), owner);
        }

        /// <summary>
        /// Reads two flags: whether each end lies on the navmesh of an agent type. A link with a
        /// loose end is never crossed.
        /// </summary>
        public void GetAttachment(int agentType, out bool startAttached, out bool endAttached)
        {
            int startAttachedValue = default;
            int endAttachedValue = default;
            Library.Check(Imports.wf_link_get_attachment(World.Id, Id, agentType, &startAttachedValue, &endAttachedValue), owner);
            startAttached = startAttachedValue != 0;
            endAttached = endAttachedValue != 0;
        }
    }

    public unsafe partial struct LinkSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static LinkSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                LinkSettings settingsValue = default;
                Library.Check(Imports.wf_default_link_settings(&settingsValue, sizeof(LinkSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>
        /// Reads the links that the bake generated. They are not part of a navmesh file: a game
        /// that loads one without its sources stores these and adds them.
        /// </summary>
        public ReadOnlySpan<GeneratedLink> GetGeneratedLinks(int agentType, ResultList<GeneratedLink> links)
        {
            Require.NotNull(links, nameof(links)).Clear();
            int count;
            while (!TryGetGeneratedLinks(agentType, links.Room, out count))
            {
                Require.Grown(links.Grow(count));
            }
            links.Fill(count);
            return links.AsSpan();
        }

        /// <summary>
        /// Reads the links that the bake generated. They are not part of a navmesh file: a game
        /// that loads one without its sources stores these and adds them.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetGeneratedLinks(int agentType, Span<GeneratedLink> links, out int count)
        {
            count = 0;
            bool fitted;
            fixed (GeneratedLink* linksPointer = links)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_surface_get_generated_links(World.Id, Id, agentType, linksPointer, links.Length, countPointer), owner);
            }
            return fitted;
        }
    }
}
