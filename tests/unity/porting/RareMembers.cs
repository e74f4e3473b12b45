using UnityEngine.AI;

#pragma warning disable 618

namespace Game
{
    /// <summary>Members that old scripts and debugging tools use.</summary>
    public static class RareMembers
    {
        public static int MoveToNextLayer(OffMeshLink link) => ++link.navMeshLayer;

        public static int[] LayersOf(NavMeshTriangulation triangles) => triangles.layers;

        public static NavMeshBuildSettings WithVoxelsShown(NavMeshBuildSettings settings)
        {
            settings.debug = new NavMeshBuildDebugSettings { flags = settings.debug.flags | NavMeshBuildDebugFlags.Voxels };
            return settings;
        }
    }
}
