using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }
    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3 }

    public sealed class Mesh : Object
    {
        internal Vector3[] points = new Vector3[0];
        internal int[] corners = new int[0];
        internal bool hasNormals;

        public Rendering.IndexFormat indexFormat { get; set; }
        public bool isReadable { get; private set; } = true;
        public int subMeshCount => 1;
        public Vector3[] vertices { get => Read(points); set => points = (Vector3[])value.Clone(); }
        public int[] triangles { get => Read(corners); set => corners = (int[])value.Clone(); }

        public Bounds bounds
        {
            get
            {
                var box = new Bounds(points.FirstOrDefault(), Vector3.zero);
                foreach (Vector3 point in points) box.Encapsulate(point);
                return box;
            }
        }

        public MeshTopology GetTopology(int submesh) => MeshTopology.Triangles;
        public int[] GetIndices(int submesh) => triangles;
        public void SetVertices(List<Vector3> inVertices) => points = inVertices.ToArray();
        public void SetTriangles(List<int> triangles, int submesh) => corners = triangles.ToArray();
        public void RecalculateNormals() => hasNormals = true;
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        // Edit mode may read any mesh. In Play mode Unity logs an error and returns nothing.
        T[] Read<T>(T[] data)
        {
            if (isReadable || !Application.isPlaying) return (T[])data.Clone();
            Debug.LogError($"The mesh {name} is not readable.");
            return new T[0];
        }

        internal static Vector3 CubeCorner(int index) => new Vector3(index & 1, index >> 1 & 1, index >> 2) - Vector3.one / 2;

        internal static Mesh Box(Vector3 size)
        {
            int[][] faces = { new[] { 2, 6, 7, 3 }, new[] { 0, 1, 5, 4 }, new[] { 1, 3, 7, 5 }, new[] { 0, 4, 6, 2 }, new[] { 4, 5, 7, 6 }, new[] { 0, 2, 3, 1 } };

            // As in Unity's cube, faces share no vertices. A plane is the top face alone.
            int[] used = faces.Take(size.y == 0 ? 1 : 6).SelectMany(face => face).ToArray();
            return new Mesh
            {
                points = used.Select(corner => Vector3.Scale(CubeCorner(corner), size)).ToArray(),
                corners = Enumerable.Range(0, used.Length / 4).SelectMany(face => new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => 4 * face + corner)).ToArray(),
            };
        }
    }

    public sealed partial class GameObject
    {
        /// <summary>Round shapes get the mesh of their bounding box.</summary>
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            bool isTall = type == PrimitiveType.Capsule || type == PrimitiveType.Cylinder;
            var made = new GameObject(type.ToString());
            Mesh mesh = Mesh.Box(type == PrimitiveType.Plane ? new Vector3(10, 0, 10) : new Vector3(1, isTall ? 2 : 1, 1));
            mesh.name = made.name;
            made.AddComponent<MeshFilter>().sharedMesh = mesh;
            made.AddComponent<MeshRenderer>();
            if (isTall) made.AddComponent<CapsuleCollider>().height = 2;
            else if (type == PrimitiveType.Cube) made.AddComponent<BoxCollider>();
            else if (type == PrimitiveType.Sphere) made.AddComponent<SphereCollider>();
            else made.AddComponent<MeshCollider>().sharedMesh = mesh;
            return made;
        }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Material : Object
    {
        public Color color { get; set; } = Color.white;
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public bool isPartOfStaticBatch { get; set; }
        public Material material { get; } = new Material();
    }

    public class MeshRenderer : Renderer { }

    public struct LOD
    {
        public Renderer[] renderers;

        public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) => this.renderers = renderers;
    }

    public class LODGroup : Component
    {
        LOD[] levels = new LOD[0];

        public bool enabled { get; set; } = true;

        public LOD[] GetLODs() => (LOD[])levels.Clone();
        public void SetLODs(LOD[] lods) => levels = lods;
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
    }

    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    /// <summary>Arrays are indexed [z, x]. Heights run from 0 to 1, and a hole is false.</summary>
    public sealed class TerrainData : Object
    {
        float[,] heights = new float[33, 33];
        bool[,] holes;

        public Vector3 size { get; set; }
        public int heightmapResolution { get => heights.GetLength(0); set => heights = new float[value, value]; }
        public int holesResolution => heightmapResolution - 1;
        public TreeInstance[] treeInstances { get; set; } = new TreeInstance[0];
        public TreePrototype[] treePrototypes { get; set; } = new TreePrototype[0];

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Whole(heights, xBase, yBase, width, height);
        public void SetHeights(int xBase, int yBase, float[,] heights) => this.heights = Whole(heights, xBase, yBase, heightmapResolution, heightmapResolution);
        public void SetHoles(int xBase, int yBase, bool[,] holes) => this.holes = Whole(holes, xBase, yBase, holesResolution, holesResolution);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height)
        {
            var solid = new bool[holesResolution, holesResolution];
            for (int index = 0; index < solid.Length; index++) solid[index / holesResolution, index % holesResolution] = true;
            return Whole(holes ?? solid, xBase, yBase, width, height);
        }

        static T[,] Whole<T>(T[,] all, int x, int y, int width, int height) =>
            (x, y, width, height) == (0, 0, all.GetLength(1), all.GetLength(0)) ? (T[,])all.Clone() : throw new NotSupportedException("The double takes whole maps only.");
    }

    public class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle, Hexagon, Isometric, IsometricZAsY }

        Grid Layout => GetComponentInParent<Grid>();
        public CellLayout cellLayout => Layout.cellLayout;

        public Vector3 CellToWorld(Vector3Int cellPosition)
        {
            var cell = new Vector3(cellPosition.x, cellPosition.y, cellPosition.z);
            if (cellLayout == CellLayout.Isometric) cell = new Vector3((cell.x - cell.y) / 2, (cell.x + cell.y) / 2, cell.z);
            return transform.TransformPoint(Vector3.Scale(cell, Layout.cellSize));
        }
    }

    public sealed class Grid : GridLayout
    {
        public Vector3 cellSize { get; set; } = new Vector3(1, 1, 0);
        public new CellLayout cellLayout { get; set; }
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase { }

    public sealed class Tilemap : GridLayout
    {
        internal Dictionary<Vector3Int, TileBase> Tiles { get; } = new Dictionary<Vector3Int, TileBase>();

        public BoundsInt cellBounds
        {
            get
            {
                if (Tiles.Count == 0) return new BoundsInt(default, new Vector3Int(0, 0, 1));
                var low = new Vector3Int(Tiles.Keys.Min(cell => cell.x), Tiles.Keys.Min(cell => cell.y), 0);
                return new BoundsInt(low, new Vector3Int(Tiles.Keys.Max(cell => cell.x) - low.x + 1, Tiles.Keys.Max(cell => cell.y) - low.y + 1, 1));
            }
        }

        public void SetTile(Vector3Int position, TileBase tile)
        {
            Tiles[position] = tile;
            if (TryGetComponent(out TilemapCollider2D collider)) collider.hasTilemapChanges = true;
        }

        /// <summary>x runs fastest, then y, then z.</summary>
        public TileBase[] GetTilesBlock(BoundsInt bounds) => Enumerable.Range(0, bounds.size.x * bounds.size.y)
            .Select(index => new Vector3Int(bounds.position.x + index % bounds.size.x, bounds.position.y + index / bounds.size.x, 0))
            .Select(cell => Tiles.TryGetValue(cell, out TileBase tile) ? tile : null).ToArray();
    }

    /// <summary>Unity makes its shapes late in the frame, unless it is asked to sooner.</summary>
    public sealed class TilemapCollider2D : Collider2D
    {
        public bool hasTilemapChanges { get; internal set; } = true;

        public void ProcessTilemapChanges() => hasTilemapChanges = false;

        internal override void AddShapes(PhysicsShapeGroup2D group)
        {
            Tilemap map = GetComponent<Tilemap>();
            foreach (Vector3Int cell in map.Tiles.Where(pair => pair.Value != null && !hasTilemapChanges).Select(pair => pair.Key))
                group.Add(PhysicsShapeType2D.Polygon, 0, Square.Select(corner => map.CellToWorld(new Vector3Int(cell.x + (int)corner.x, cell.y + (int)corner.y, 0))));
        }
    }
}
