// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What all kinds of obstacle have. Start from <c>Default</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ObstacleSettings
    {
        private int size;

        /// <summary>Places it in the world. By default it stays as it is.</summary>
        public Affine Transform;

        /// <summary>
        /// The area type that it gives the ground; of two, the higher wins. By default
        /// <c>Constants.None</c>, and it removes the ground.
        /// </summary>
        public int Area;
    }

    public unsafe partial struct Obstacle
    {
        /// <summary>Gives an obstacle a new transform in world space.</summary>
        public void SetTransform(in Affine transform)
        {
            fixed (Affine* transformPointer = &transform)
            {
                Library.Check(Imports.wf_obstacle_set_transform(World.Id, Id, transformPointer), owner);
            }
        }

        /// <summary>
        /// Makes an obstacle an area patch of this type, or with <c>Constants.None</c>, one that
        /// removes the ground.
        /// </summary>
        public void SetArea(int area)
        {
            Library.Check(Imports.wf_obstacle_set_area(World.Id, Id, area), owner);
        }

        /// <summary>Removes an obstacle.</summary>
        public void Remove()
        {
            Library.Check(Imports.wf_obstacle_remove(World.Id, Id), owner);
        }
    }

    public unsafe partial struct ObstacleSettings
    {
        /// <summary>The defaults, to change as needed.</summary>
        public static ObstacleSettings Default
        {
            get
            {
                Library.EnsureLoaded();
                ObstacleSettings settingsValue = default;
                Library.Check(Imports.wf_default_obstacle_settings(&settingsValue, sizeof(ObstacleSettings)));
                return settingsValue;
            }
        }
    }

    public unsafe partial struct Surface
    {
        /// <summary>Adds a box centred on its origin.</summary>
        public Obstacle AddCuboidObstacle(Vec3 halfExtents, in ObstacleSettings settings)
        {
            ObstacleId obstacleValue = default;
            fixed (ObstacleSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_obstacle_add_cuboid(World.Id, Id, halfExtents, settingsPointer, &obstacleValue), owner);
            }
            return new Obstacle(owner, obstacleValue);
        }

        /// <summary>Adds a box centred on its origin.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Obstacle AddCuboidObstacle(Vec3 halfExtents)
            => AddCuboidObstacle(halfExtents, Core.ObstacleSettings.Default);

        /// <summary>
        /// Adds a cylinder along y, centred on its origin. It carves as the 12-sided prism round
        /// it.
        /// </summary>
        public Obstacle AddCylinderObstacle(float radius, float height, in ObstacleSettings settings)
        {
            ObstacleId obstacleValue = default;
            fixed (ObstacleSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_obstacle_add_cylinder(World.Id, Id, radius, height, settingsPointer, &obstacleValue), owner);
            }
            return new Obstacle(owner, obstacleValue);
        }

        /// <summary>
        /// Adds a cylinder along y, centred on its origin. It carves as the 12-sided prism round
        /// it.
        /// </summary>
        /// <remarks>It uses the default settings.</remarks>
        public Obstacle AddCylinderObstacle(float radius, float height)
            => AddCylinderObstacle(radius, height, Core.ObstacleSettings.Default);

        /// <summary>Adds the convex hull of 1 to 4,096 points.</summary>
        public Obstacle AddConvexHullObstacle(ReadOnlySpan<Vec3> points, in ObstacleSettings settings)
        {
            ObstacleId obstacleValue = default;
            fixed (Vec3* pointsPointer = points)
            fixed (ObstacleSettings* settingsPointer = &settings)
            {
                Library.Check(Imports.wf_obstacle_add_convex_hull(World.Id, Id, pointsPointer, points.Length, settingsPointer, &obstacleValue), owner);
            }
            return new Obstacle(owner, obstacleValue);
        }

        /// <summary>Adds the convex hull of 1 to 4,096 points.</summary>
        /// <remarks>It uses the default settings.</remarks>
        public Obstacle AddConvexHullObstacle(ReadOnlySpan<Vec3> points)
            => AddConvexHullObstacle(points, Core.ObstacleSettings.Default);
    }
}
