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

        /// <summary>
        /// Metres from side to side. A wide link is crossed in parallel lanes, at most an agent's
        /// width apart and at most 33 of them. Default 0.
        /// </summary>
        public float Width;

        /// <summary>Bit <c>N</c> lets agent type <c>N</c> use it. Default all.</summary>
        public int AgentTypes;

        private int hasMaxLength;

        /// <summary>
        /// If true, <c>MaxLength</c> applies. By default a link between two surfaces that is made
        /// with its ends together closes when they part, and any other stays open.
        /// </summary>
        public bool HasMaxLength
        {
            readonly get => hasMaxLength != 0;
            set => hasMaxLength = value ? 1 : 0;
        }

        /// <summary>
        /// A link between two surfaces is closed while its ends are further apart than this.
        /// </summary>
        public float MaxLength;

        /// <summary>
        /// Metres by which the middle of a jump lies above the straight line between the ends.
        /// Agents follow that parabola. Default 0.
        /// </summary>
        public float ArcHeight;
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

        /// <summary>Its arc height.</summary>
        public float ArcHeight;

        private fixed int reserved[2];
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds a link whose ends lie on these surfaces. A link within one surface takes effect
        /// with its next build, and one between two at once. An end that has no ground on its
        /// surface attaches to any other that brings some, as a lift does to its landing.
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
        /// with its next build, and one between two at once. An end that has no ground on its
        /// surface attaches to any other that brings some, as a lift does to its landing.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Link AddLink(SurfaceId startSurface, SurfaceId endSurface)
            => AddLink(startSurface, endSurface, Core.LinkSettings.Default);
    }

    public unsafe partial struct Agent
    {
        /// <summary>
        /// Reads the closed link that an agent is waiting at or heading for, so that the game can
        /// send it the lift. It is null if there is none.
        /// </summary>
        public Link GetAwaitedLink()
        {
            LinkId linkValue = default;
            Library.Check(Imports.wf_agent_get_awaited_link(World.Id, Id, &linkValue), owner);
            return new Link(owner, linkValue);
        }
    }

    public unsafe partial struct Link
    {
        /// <summary>
        /// Changes a link, which keeps its handle. Within one surface the old link serves until
        /// the next build takes effect, but is opened or closed at once. It may be called in every
        /// step.
        /// </summary>
        public void Set(SurfaceId startSurface, SurfaceId endSurface, in LinkSettings settings)
        {
            fixed (LinkSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_link_set(World.Id, Id, startSurface, endSurface, settingsPointer), owner);
            }
        }

        /// <summary>Reads a link's settings, with its ends where they are now.</summary>
        public LinkSettings GetSettings()
        {
            LinkSettings settingsValue = default;
            Library.Check(Imports.wf_link_get_settings(World.Id, Id, &settingsValue, sizeof(LinkSettings)), owner);
            return settingsValue;
        }

        /// <summary>Reads the surface that a link's start was given.</summary>
        public Surface GetStartSurface()
        {
            SurfaceId surfaceValue = default;
            Library.Check(Imports.wf_link_get_start_surface(World.Id, Id, &surfaceValue), owner);
            return new Surface(owner, surfaceValue);
        }

        /// <summary>Reads the surface that a link's end was given.</summary>
        public Surface GetEndSurface()
        {
            SurfaceId surfaceValue = default;
            Library.Check(Imports.wf_link_get_end_surface(World.Id, Id, &surfaceValue), owner);
            return new Surface(owner, surfaceValue);
        }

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
        /// Reads two flags: whether each end has ground of an agent type now. A link is not
        /// crossed while an end is loose.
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
