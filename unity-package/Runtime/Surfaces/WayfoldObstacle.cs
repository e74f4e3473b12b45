using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>The shape of an obstacle. It stands for <c>NavMeshObstacleShape</c>.</summary>
    public enum WayfoldObstacleShape
    {
        /// <summary>An upright cylinder.</summary>
        Capsule,

        /// <summary>A box.</summary>
        Box,
    }

    /// <summary>
    /// Something in the way that may move. It stands for <c>NavMeshObstacle</c>. Agents avoid it and plan round
    /// it; with <see cref="carving"/> it cuts a hole in the navmesh, which queries see too.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Obstacle")]
    [DefaultExecutionOrder(-100)]
    [ExecuteAlways]
    public sealed class WayfoldObstacle : WayfoldBehaviour
    {
        /// <summary>Agents avoid a box that does not carve as a row of at most this many cylinders.</summary>
        private const int MostBlockers = 16;

        [SerializeField] private WayfoldObstacleShape m_Shape = WayfoldObstacleShape.Box;
        [SerializeField] private Vector3 m_Center;
        [Tooltip("A capsule's diameter is x, and its height y.")]
        [SerializeField] private Vector3 m_Size = Vector3.one;
        [Tooltip("Cut a hole in the navmesh. Without this, agents avoid it but queries do not see it.")]
        [SerializeField] private bool m_Carve;
        [Tooltip("From 0 to 31, it is no obstacle: the ground that it stands on takes this area. Of two, the higher wins.")]
        [SerializeField, Range(-1, 31)] private int m_Area = -1;
        [Tooltip("How far it must move for its hole to follow.")]
        [SerializeField, Min(0)] private float m_MoveThreshold = 0.1f;
        [Tooltip("While it moves, it is avoided and has no hole.")]
        [SerializeField] private bool m_CarveOnlyStationary = true;
        [SerializeField, Min(0)] private float m_TimeToStationary = 0.5f;

        private readonly List<Footing> footings = new List<Footing>();
        [NonSerialized] private Tracker tracker;
        [NonSerialized] private Vector3? givenVelocity;
        [NonSerialized] private Matrix4x4 seenTransform;
        [NonSerialized] private Matrix4x4 seenPlacement;
        [NonSerialized] private bool isSettled;

        /// <summary>Its shape.</summary>
        public WayfoldObstacleShape shape { get => m_Shape; set => Set(ref m_Shape, value); }

        /// <summary>In the object's space.</summary>
        public Vector3 center { get => m_Center; set => Set(ref m_Center, value); }

        /// <summary>In the object's space.</summary>
        public Vector3 size { get => m_Size; set => Set(ref m_Size, value); }

        /// <summary>Half its width.</summary>
        public float radius { get => m_Size.x / 2; set => size = new Vector3(2 * value, m_Size.y, 2 * value); }

        /// <summary>Its whole height.</summary>
        public float height { get => m_Size.y; set => size = new Vector3(m_Size.x, value, m_Size.z); }

        /// <summary>Whether it cuts a hole in the navmesh.</summary>
        public bool carving { get => m_Carve; set => Set(ref m_Carve, value); }

        /// <summary>
        /// From 0 to 31, it is an area patch and no obstacle: the ground that it stands on takes this area, to close a
        /// door for some agents or to make fire costly. Of two, the higher wins. By default -1.
        /// </summary>
        public int area { get => m_Area; set => Set(ref m_Area, value); }

        /// <summary>Whether it has no hole while it moves, and is only avoided.</summary>
        public bool carveOnlyStationary { get => m_CarveOnlyStationary; set => Set(ref m_CarveOnlyStationary, value); }

        /// <summary>How far it must move for its hole to follow.</summary>
        public float carvingMoveThreshold { get => m_MoveThreshold; set => m_MoveThreshold = value; }

        /// <summary>Seconds of rest after which it carves again.</summary>
        public float carvingTimeToStationary { get => m_TimeToStationary; set => m_TimeToStationary = value; }

        /// <summary>What agents expect of it. It is measured from its motion, unless it is assigned before each step.</summary>
        public Vector3 velocity { get => givenVelocity ?? (Vector3)tracker.Velocity; set => givenVelocity = value; }

        internal override Stage Stage => Stage.Fixtures;

        private float Size => m_Size.magnitude;

        /// <summary>Places a cube with sides of 1. A capsule stays round, however its object is scaled.</summary>
        internal Matrix4x4 Placement
        {
            get
            {
                Vector3 scale = transform.lossyScale.Abs(), sides = Vector3.Scale(m_Size.Abs(), scale);
                if (m_Shape == WayfoldObstacleShape.Capsule)
                {
                    sides.x = sides.z = Mathf.Abs(m_Size.x) * Mathf.Max(scale.x, scale.z);
                    sides.y = Mathf.Max(sides.y, sides.x);
                }
                return Matrix4x4.TRS(transform.TransformPoint(m_Center), transform.rotation, Vector3.Max(sides, Vector3.one * 1e-3f));
            }
        }

        /// <summary><see cref="Placement"/> as of this step.</summary>
        internal Matrix4x4 SeenPlacement => seenPlacement;

        // Added in the editor, it takes the size of its mesh.
        private void Reset()
        {
            if (this.MeshBounds() is Bounds box)
            {
                (m_Center, m_Size) = (box.center, box.size);
            }
        }

        internal override void Keep(Ledger ledger)
        {
            ledger.Keep(ref m_Shape).Keep(ref m_Center).Keep(ref m_Size).Keep(ref m_Carve).Keep(ref m_Area).Keep(ref m_MoveThreshold)
                .Keep(ref m_CarveOnlyStationary).Keep(ref m_TimeToStationary).KeepList(footings).Keep(ref tracker)
                .Keep(ref givenVelocity).Keep(ref seenTransform).Keep(ref seenPlacement).Keep(ref isSettled);
            foreach (Footing footing in footings)
            {
                ledger.KeepList(footing.Blockers).Keep(ref footing.Hole).Keep(ref footing.Shape).Keep(ref footing.Area)
                    .Keep(ref footing.Anchor).Keep(ref footing.Rest).Keep(ref footing.IsNew).Keep(ref footing.IsStale).Keep(ref footing.Tracker);
            }
        }

        internal override void Refresh()
        {
            // A hole that has not changed is kept, which saves a rebuild.
            foreach (Footing footing in footings)
            {
                footing.IsStale = true;
            }
            isSettled = false;
            Follow(0);
        }

        internal override void BeforeStep(float seconds)
        {
            // Most obstacles never move, and must cost next to nothing.
            Matrix4x4 now = transform.localToWorldMatrix;
            bool isStill = now.Equals(seenTransform) && givenVelocity == null && !WayfoldWorld.Surfaces.Exists(surface => surface.HasMoved);
            if (isStill && isSettled)
            {
                return;
            }
            tracker.Measure(now.GetColumn(3), seconds, Size);
            Follow(seconds);
            seenTransform = now;
            isSettled = isStill && seconds > 0 && (Vector3)tracker.Velocity == Vector3.zero;
            foreach (Footing footing in footings)
            {
                isSettled &= footing.Rest >= m_TimeToStationary && (Vector3)footing.Tracker.Velocity == Vector3.zero;
            }
            givenVelocity = null;
        }

        internal override void NoticeGround() => MarkStale();

        internal override void LeaveSurface(WayfoldSurface leaving) => footings.RemoveAll(footing => footing.Surface == leaving);

        internal override void Detach()
        {
            Footing[] gone = footings.ToArray();
            footings.Clear();
            (tracker, isSettled) = (default, false);
            Array.ForEach(gone, footing => footing.Clear());
        }

        // It stands on every surface that it comes near: surfaces for two agent types may share one floor.
        private void Follow(float seconds)
        {
            Matrix4x4 placement = seenPlacement = Placement;
            foreach (WayfoldSurface surface in WayfoldWorld.Surfaces)
            {
                Footing footing = null;
                foreach (Footing known in footings)
                {
                    footing = ReferenceEquals(known.Surface, surface) ? known : footing;
                }
                if (footing == null)
                {
                    footings.Add(footing = new Footing { Surface = surface, Rest = float.PositiveInfinity, IsNew = true });
                }
                Follow(footing, placement, seconds);
            }
        }

        private void Follow(Footing footing, Matrix4x4 placement, float seconds)
        {
            WayfoldSurface surface = footing.Surface;
            if (surface.IsFlat)
            {
                Vector3 centre = placement.GetColumn(3);
                placement = Matrix4x4.Translate(surface.InPlane(centre) - centre) * placement;
            }
            Matrix4x4 local = surface.ToLocal(placement);
            footing.Tracker.Measure(local.GetColumn(3), seconds, Size);
            float shift = Helpers.Shift(local, footing.Anchor);
            bool hasMoved = !footing.IsNew && shift > m_MoveThreshold;
            footing.Rest = hasMoved ? 0 : footing.Rest + seconds;
            bool isChanged = hasMoved || footing.IsNew || (footing.IsStale && (shift > 1e-3f || footing.Shape != m_Shape || footing.Area != m_Area));
            (footing.IsNew, footing.IsStale, footing.Shape, footing.Area) = (false, false, m_Shape, m_Area);
            footing.Anchor = isChanged ? local : footing.Anchor;

            bool isNear = surface.Reach.Intersects(new Bounds(Vector3.zero, Vector3.one).PlacedBy(local));
            bool carves = isNear && m_Carve && (!m_CarveOnlyStationary || !Application.isPlaying || (!hasMoved && footing.Rest >= m_TimeToStationary));
            carves |= isNear && m_Area >= 0;
            if (!carves || isChanged)
            {
                footing.RemoveHole();
            }
            if (carves && footing.Hole.IsNull)
            {
                ObstacleSettings settings = ObstacleSettings.Default;
                settings.Transform = surface.IsFlat && m_Shape == WayfoldObstacleShape.Capsule ? FacingCamera(placement) : placement;
                settings.Area = m_Area >= 0 && m_Area != WayfoldNavMesh.NotWalkable ? m_Area : Constants.None;
                footing.Hole = m_Shape == WayfoldObstacleShape.Box
                    ? surface.Handle.AddCuboidObstacle(Vector3.one / 2, settings)
                    : surface.Handle.AddCylinderObstacle(0.5f, 1, settings);
                surface.NoteHole();
            }
            PlaceBlockers(footing, placement, isNear && !carves);
        }

        private static Matrix4x4 FacingCamera(Matrix4x4 placement) =>
            placement * Matrix4x4.TRS(Vector3.zero, Quaternion.Euler(90, 0, 0), Vector3.one);

        private void PlaceBlockers(Footing footing, Matrix4x4 placement, bool isWanted)
        {
            Vector3 up = footing.Surface.Up, length = Vector3.zero, centre = placement.GetColumn(3);
            float tallness = 0, width = 0;
            for (int column = 0; column < 3; column++)
            {
                Vector3 side = placement.GetColumn(column), level = Vector3.ProjectOnPlane(side, up);
                tallness += Mathf.Abs(Vector3.Dot(side, up));
                (length, level) = level.sqrMagnitude > length.sqrMagnitude ? (level, length) : (length, level);
                width = Mathf.Max(width, level.magnitude);
            }
            int count = isWanted ? Mathf.Clamp(Mathf.CeilToInt(length.magnitude / width - 0.01f), 1, MostBlockers) : 0;
            footing.KeepBlockers(count);
            if (count == 0)
            {
                return;
            }

            BlockerSettings settings = BlockerSettings.Default;
            float pitch = length.magnitude / count;
            settings.Radius = (m_Shape == WayfoldObstacleShape.Box ? Mathf.Sqrt(width * width + pitch * pitch) : width) / 2;
            settings.Height = tallness;
            Vector3 drift = givenVelocity - footing.Surface.VelocityAt(centre) ?? footing.Surface.DirectionToWorld(footing.Tracker.Velocity);
            settings.Velocity = drift.magnitude > 0.01f * width ? Vector3.ProjectOnPlane(drift, up) : Vector3.zero;
            for (int index = 0; index < count; index++)
            {
                settings.Position = centre - up * (tallness / 2) + length * ((index + 0.5f) / count - 0.5f);
                if (index < footing.Blockers.Count)
                {
                    footing.Blockers[index].SetSettings(settings);
                }
                else
                {
                    footing.Blockers.Add(footing.Surface.Handle.AddBlocker(settings));
                }
            }
        }

        /// <summary>What the obstacle is to one surface.</summary>
        private sealed class Footing
        {
            public readonly List<Blocker> Blockers = new List<Blocker>();
            public WayfoldSurface Surface;
            public Obstacle Hole;
            public WayfoldObstacleShape Shape;
            public int Area;

            /// <summary>Its placement in the surface's space when it last counted as moving.</summary>
            public Matrix4x4 Anchor;

            /// <summary>In the surface's space, so that cargo is at rest.</summary>
            public Tracker Tracker;
            public float Rest;
            public bool IsNew;
            public bool IsStale;

            public void RemoveHole()
            {
                if (!Hole.IsNull)
                {
                    Helpers.Take(ref Hole).Remove();
                    Surface.NoteHole();
                }
            }

            public void KeepBlockers(int count)
            {
                for (int last = Blockers.Count - 1; last >= count; last--)
                {
                    Blockers[last].Remove();
                    Blockers.RemoveAt(last);
                }
            }

            public void Clear()
            {
                RemoveHole();
                KeepBlockers(0);
            }
        }
    }
}
