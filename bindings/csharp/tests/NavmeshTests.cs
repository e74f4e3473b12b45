using System;
using System.IO;
using System.Linq;
using static Wayfold.Core.Tests.Yard;

namespace Wayfold.Core.Tests
{
    internal static class NavmeshTests
    {
        private static readonly Vec3[] Square = { Ground(0, 0), Ground(0, 10), Ground(10, 10), Ground(10, 0) };

        public static void AMeshBakesInTheBackgroundForTwoSizes()
        {
            WorldSettings settings = WorldSettings.Default;
            settings.WorkerThreads = 1;
            using var world = World.Create(settings);
            Surface surface = world.AddSurface();
            surface.AddMeshSource(Square, new[] { 0, 1, 2, 0, 2, 3 });
            AgentSize[] sizes = { AgentSize.Default, AgentSize.Default };
            sizes[1].Radius = 2;
            using Job job = surface.StartBake(sizes);
            job.Wait();
            job.Poll(out JobStatus status, out float progress);
            Assert.Equal((JobStatus.Done, 1f), (status, progress));
            Assert.Near(9 * 9, Area(surface, 0), 10);
            Assert.Near(6 * 6, Area(surface, 1), 7);
        }

        public static void ABakeThatFindsNoGroundSaysWhy()
        {
            using var world = World.Create();
            Surface surface = world.AddSurface();
            Assert.Equal("", surface.GetFailure());
            surface.AddMeshSource(Square, new[] { 0, 2, 1, 0, 3, 2 });
            using Job job = surface.StartBake();
            WayfoldException failure = Assert.Throws<WayfoldException>(job.Wait, "winding");
            Assert.Equal((Status.EmptyBake, JobStatus.Failed), (failure.Status, job.Poll()));
            Assert.True(surface.GetFailure().Length > 20, "the surface keeps the reason");
            Assert.Contains(surface.GetFailure(), failure.Message);
        }

        public static void FlatSourcesAndTerrainHaveTheAreasOfTheirShapes()
        {
            double AreaOf(Action<Surface> add)
            {
                using var world = World.Create();
                Surface surface = world.AddSurface();
                add(surface);
                surface.Bake();
                return Area(surface, 0);
            }
            Vec2[] outline = Square.Select(corner => new Vec2(corner.X, 2 * corner.Z)).ToArray();
            Assert.Near(9 * 19, AreaOf(surface => surface.AddOutlineSource(outline, new[] { 4 })), 0.1);
            byte[] cells = { 0, 0, Constants.BlockedCell };
            Assert.Near(9 * 4, AreaOf(surface => surface.AddGridSource(3, 1, 5, cells)), 0.1);
            Assert.Near(
                9 * 19, AreaOf(surface => surface.AddHeightfieldSource(2, 3, new Vec2(10, 10), new float[6])), 15);
        }

        public static void PiecesJoinAndAPatchMarksThem()
        {
            using var world = World.Create();
            Surface surface = world.AddSurface();
            surface.AddMeshSource(Square, new[] { 0, 1, 2, 0, 2, 3 });
            surface.Bake();
            using Navmesh room = surface.GetNavmesh(0);
            bool IsBlocked()
            {
                surface.Rebuild();
                return world.Query.Raycast(Ground(5, 5), Ground(15, 5), QuerySettings.Default).Blocked;
            }
            Piece piece = surface.AddPiece(new[] { room });
            Assert.True(IsBlocked(), "nothing is beside the floor yet");
            RigidPose beside = PieceSettings.Default.Pose;
            beside.Position = Ground(10, 0);
            piece.SetPose(beside);
            ObstacleSettings marking = ObstacleSettings.Default;
            (marking.Transform, marking.Area) = (Affine.At(Ground(10, 5)), 3);
            Obstacle patch = surface.AddCuboidObstacle(new Vec3(1, 1, 1), marking);
            Assert.True(!IsBlocked(), "the floors join, and a patch is no wall");
            patch.SetArea(Constants.None);
            Assert.True(IsBlocked(), "with no area it is carved");
            patch.Remove();
            piece.Remove();
            Assert.True(IsBlocked(), "the piece is gone");
        }

        public static void AnObstacleIsCarvedMovedAndRemoved()
        {
            using var yard = new Yard();
            bool IsBlocked()
            {
                yard.Surface.Rebuild();
                return yard.World.Query.Raycast(Ground(-5, 0), Ground(5, 0), QuerySettings.Default).Blocked;
            }
            Obstacle crate = yard.Surface.AddCuboidObstacle(new Vec3(1, 1, 1));
            Assert.True(yard.Surface.GetInfo().IsOutdated && IsBlocked(), "the crate is in the way");
            crate.SetTransform(Affine.At(Ground(0, 8)));
            Assert.True(!IsBlocked(), "it has moved");
            crate.Remove();
            yard.Surface.AddCylinderObstacle(1, 2);
            Assert.True(IsBlocked(), "the barrel is in the way");
        }

        public static void AFileWithALongForeignNameAndItsBytesHoldTheSameNavmesh()
        {
            using var yard = new Yard(walled: true);
            using Navmesh baked = yard.Surface.GetNavmesh(0);
            string root = Path.Combine(Path.GetTempPath(), Guid.NewGuid().ToString());
            string folder = Directory.CreateDirectory(Path.Combine(root, new string('é', 70))).FullName;
            try
            {
                string path = Path.Combine(folder, new string('地', 40) + ".navmesh");
                baked.Save(path);
                Assert.Same(baked.ToBytes(), File.ReadAllBytes(path));
                using Navmesh loaded = Navmesh.Load(path), copy = Navmesh.FromBytes(loaded.ToBytes());
                Assert.Equal(baked.GetInfo().WalkableArea, copy.GetInfo().WalkableArea);
                Assert.Refused(Status.System, () => Navmesh.Load(Path.Combine(root, "ü.navmesh")), "ü.navmesh");
                Assert.Throws<ArgumentException>(() => Navmesh.Load(path + "\0.old"), "zero");
                Assert.Refused(Status.InvalidData, () => Navmesh.FromBytes(baked.ToBytes().AsSpan(0, 50)));
            }
            finally
            {
                Directory.Delete(root, recursive: true);
            }
        }

        public static void TilesSplitAndMergeToTheWholeAndServeAnotherWorld()
        {
            using var yard = new Yard(walled: true);
            using Navmesh whole = yard.Surface.GetNavmesh(0);
            yard.Dispose();
            var west = new TileRange(-9, -9, -1, 9);
            using Navmesh left = whole.OnlyTiles(west), right = whole.WithoutTiles(west);
            using Navmesh merged = Navmesh.Merge(new[] { left, right });
            Assert.Same(whole.ToBytes(), merged.ToBytes());

            using var world = World.Create();
            Surface surface = world.AddSurface();
            surface.SetNavmeshes(new[] { left });
            Assert.Near(left.GetInfo().WalkableArea, Area(surface, 0), 0.01);
            surface.LoadTiles(0, right);
            surface.Rebuild();
            Assert.True(world.Query.Reachable(Ground(-15, 0), Ground(15, 0), QuerySettings.Default), "the halves join");
        }

        public static void NavmeshesGivenWithTheirSettingsAreRebuiltFromTheSources()
        {
            using var yard = new Yard();
            using Navmesh baked = yard.Surface.GetNavmesh(0);
            yard.Surface.SetNavmeshes(new[] { baked }, BakeSettings.Default);
            yard.Surface.AddCuboidSource(new Vec3(0.2f, 2, 10));
            yard.Surface.Rebuild();
            Assert.True(Area(yard.Surface, 0) < baked.GetInfo().WalkableArea - 20, "the new wall takes ground");
        }

        public static void ImportedPolygonsCanBeReadBack()
        {
            using var navmesh = Navmesh.Import(Square, new[] { 0, 1, 2, 3 }, new[] { 4 }, new byte[] { 5 });
            ResultList<Polygon> polygons = new(0);
            ResultList<Corner> corners = new(0);
            navmesh.GetPolygons(polygons, corners);
            Assert.Equal((1, 4, 5), (polygons.Count, polygons[0].CornerCount, polygons[0].Area));
            Assert.True(corners.ToArray().All(corner => corner.Neighbour == Constants.None), "every edge is a wall");
            Assert.Near(100, navmesh.GetInfo().WalkableArea, 0.1);
        }

        public static void BoundsGoBetweenTheWorldAndASurface()
        {
            var quarterTurn = new RigidPose(Ground(10, 0), new Quat(0, MathF.Sqrt(0.5f), 0, MathF.Sqrt(0.5f)));
            WorldBounds bounds = new LocalBounds(default, new Vec3(1, 2, 3)).ToWorld(quarterTurn);
            Assert.Near(new Vec3(10, 0, -1), bounds.Min, 1e-3f);
            Assert.Near(new Vec3(1, 2, 3), bounds.ToLocal(quarterTurn).Max, 1e-3f);
        }

        private static double Area(Surface surface, int agentType)
        {
            using Navmesh navmesh = surface.GetCarvedNavmesh(agentType);
            return navmesh.GetInfo().WalkableArea;
        }
    }
}
