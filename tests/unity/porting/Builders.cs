using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using Unity.AI.Navigation;
using UnityEngine.AI;

// Scripts that change the navmesh while the game runs, written for Unity's own navigation.
namespace Game
{
    /// <summary>Keeps a navmesh in a box round the player.</summary>
    public class LocalBuilder : MonoBehaviour
    {
        public Transform player;
        public Vector3 size = new Vector3(24, 10, 24);
        public int updates;
        readonly List<NavMeshBuildSource> sources = new List<NavMeshBuildSource>();
        NavMeshData data;
        NavMeshDataInstance instance;
        AsyncOperation operation;

        Bounds Window => new Bounds(new Vector3((int)(player.position.x / 4) * 4, 0, (int)(player.position.z / 4) * 4), size);

        IEnumerator Start()
        {
            data = new NavMeshData();
            instance = NavMesh.AddNavMeshData(data);
            Collect();
            NavMeshBuilder.UpdateNavMeshData(data, NavMesh.GetSettingsByID(0), sources, Window);
            while (true)
            {
                Collect();
                operation = NavMeshBuilder.UpdateNavMeshDataAsync(data, NavMesh.GetSettingsByID(0), sources, Window);
                operation.completed += _ => updates++;
                yield return operation;
                yield return null;
            }
        }

        void OnDisable() => instance.Remove();

        void Collect() => NavMeshBuilder.CollectSources(Window, ~0, NavMeshCollectGeometry.PhysicsColliders, 0, new List<NavMeshBuildMarkup>(), sources);
    }

    /// <summary>Lays baked tiles in a row, and bridges each seam with a wide link.</summary>
    public class Dungeon : MonoBehaviour
    {
        public NavMeshSurface tile;
        public int length = 4;
        public readonly List<NavMeshLinkInstance> doors = new List<NavMeshLinkInstance>();

        void Start()
        {
            for (int index = 1; index < length; index++)
            {
                Instantiate(tile, Vector3.right * (10 * index), Quaternion.Euler(0, 90 * index, 0));
                var door = new NavMeshLinkData { startPosition = Vector3.left, endPosition = Vector3.right, width = 6, bidirectional = true, costModifier = -1 };
                NavMeshLinkInstance added = NavMesh.AddLink(door, Vector3.right * (10 * index - 5), Quaternion.identity);
                added.owner = this;
                doors.Add(added);
            }
        }
    }

    /// <summary>Refuses a tower that would wall the creeps in.</summary>
    public class TowerPlacer : MonoBehaviour
    {
        public Vector3 spawn, keep;
        public readonly List<bool> verdicts = new List<bool>();

        public IEnumerator Place(Vector3 spot)
        {
            var tower = new GameObject("Tower").AddComponent<NavMeshObstacle>();
            tower.transform.position = spot;
            (tower.shape, tower.size, tower.carving) = (NavMeshObstacleShape.Box, Vector3.one * 4, true);
            yield return null;
            var path = new NavMeshPath();
            bool leavesWay = NavMesh.CalculatePath(spawn, keep, NavMesh.AllAreas, path) && path.status == NavMeshPathStatus.PathComplete;
            verdicts.Add(leavesWay);
            if (!leavesWay) Destroy(tower.gameObject);
        }
    }

    /// <summary>Is an obstacle while it stands, so that others plan round it.</summary>
    [RequireComponent(typeof(NavMeshAgent))]
    [RequireComponent(typeof(NavMeshObstacle))]
    public class Parker : MonoBehaviour
    {
        public void Park()
        {
            GetComponent<NavMeshAgent>().enabled = false;
            GetComponent<NavMeshObstacle>().carving = true;
            GetComponent<NavMeshObstacle>().enabled = true;
        }

        public IEnumerator Leave(Vector3 goal)
        {
            GetComponent<NavMeshObstacle>().enabled = false;
            yield return null;
            GetComponent<NavMeshAgent>().enabled = true;
            GetComponent<NavMeshAgent>().SetDestination(goal);
        }
    }

    /// <summary>Shoots from afar until it has no arrows, and then closes in.</summary>
    public class Archer : MonoBehaviour
    {
        public Transform enemy;
        public int arrows = 20, strikes;
        public float shotFrom;

        public NavMeshAgent Legs => GetComponent<NavMeshAgent>();

        void Update()
        {
            Legs.stoppingDistance = arrows > 0 ? 10 : 1;
            Legs.SetDestination(enemy.position);
            if (Legs.pathPending || Legs.remainingDistance > Legs.stoppingDistance) return;
            if (arrows == 0) strikes++;
            else (arrows, shotFrom) = (arrows - 1, Vector3.Distance(transform.position, enemy.position));
        }
    }

    /// <summary>Holds navigation objects in every way that Unity stores them.</summary>
    public class Director : MonoBehaviour
    {
        public NavMeshAgent hero, prefab;
        public List<NavMeshAgent> squad;
        public Behaviour toggled;
        public NavMeshData spare;
        public ObstacleAvoidanceType quality;
        public UnityEngine.Events.UnityEvent alarm;
    }
}
