using System.Collections;
using UnityEngine;
using UnityEngine.AI;

// Scripts as games write them for Unity's own navigation. They are compiled as they are, and then
// run with only their type names changed.
namespace Game
{
    [RequireComponent(typeof(NavMeshAgent))]
    public class ClickToMove : MonoBehaviour
    {
        NavMeshAgent agent;

        void Awake() => agent = GetComponent<NavMeshAgent>();

        void Update()
        {
            if (Input.GetMouseButtonDown(0) && Physics.Raycast(Camera.main.ScreenPointToRay(Input.mousePosition), out RaycastHit clicked)
                && NavMesh.SamplePosition(clicked.point, out NavMeshHit ground, 2, NavMesh.AllAreas))
                agent.destination = ground.position;
        }
    }

    public class Patrol : MonoBehaviour
    {
        public NavMeshAgent agent;
        public Vector3[] posts;
        public int visits;

        void Start()
        {
            agent.autoBraking = false;
            agent.SetDestination(posts[0]);
        }

        void Update()
        {
            if (!agent.pathPending && agent.remainingDistance < 0.5f) agent.SetDestination(posts[++visits % posts.Length]);
        }
    }

    public class Errand : MonoBehaviour
    {
        public Vector3 target;
        public NavMeshPathStatus outcome = NavMeshPathStatus.PathInvalid;
        public int corners;
        public bool done;

        IEnumerator Start()
        {
            var agent = GetComponent<NavMeshAgent>();
            agent.SetDestination(target);
            while (agent.pathPending) yield return null;
            outcome = agent.pathStatus;
            corners = agent.path.corners.Length;
            while (agent.remainingDistance > agent.stoppingDistance || (agent.hasPath && agent.velocity.sqrMagnitude > 0)) yield return null;
            done = true;
        }
    }

    public class Chaser : MonoBehaviour
    {
        public Transform target;
        public float reach = 1.5f;
        public int framesInReach;
        NavMeshAgent agent;

        void Start()
        {
            agent = GetComponent<NavMeshAgent>();
            agent.obstacleAvoidanceType = ObstacleAvoidanceType.LowQualityObstacleAvoidance;
        }

        void Update()
        {
            if (!agent.isOnNavMesh) return;
            agent.SetDestination(target.position);
            agent.isStopped = !agent.pathPending && agent.remainingDistance <= reach && !agent.Raycast(target.position, out NavMeshHit _);
            if (!agent.isStopped) return;
            agent.velocity = Vector3.zero;
            framesInReach++;
        }
    }

    public class Jumper : MonoBehaviour
    {
        public int jumps;
        public OffMeshLinkType lastKind;

        IEnumerator Start()
        {
            var agent = GetComponent<NavMeshAgent>();
            agent.autoTraverseOffMeshLink = false;
            while (true)
            {
                if (agent.isOnOffMeshLink)
                {
                    OffMeshLinkData link = agent.currentOffMeshLinkData;
                    Vector3 from = transform.position, to = link.endPos + Vector3.up * agent.baseOffset;
                    for (float share = 0; share < 1; share += 2 * Time.deltaTime)
                    {
                        transform.position = Vector3.Lerp(from, to, share) + Vector3.up * (8 * share * (1 - share));
                        yield return null;
                    }
                    agent.CompleteOffMeshLink();
                    lastKind = link.linkType;
                    jumps++;
                }
                yield return null;
            }
        }
    }

    [RequireComponent(typeof(Animator))]
    public class RootMotion : MonoBehaviour
    {
        NavMeshAgent agent;
        Animator animator;

        void Awake()
        {
            (agent, animator) = (GetComponent<NavMeshAgent>(), GetComponent<Animator>());
            (agent.updatePosition, agent.updateRotation) = (false, false);
        }

        void Update()
        {
            bool walks = agent.remainingDistance > agent.stoppingDistance;
            animator.SetFloat("Speed", walks ? Mathf.Min(agent.desiredVelocity.magnitude, 2) : 0);
            Vector3 way = Vector3.ProjectOnPlane(agent.steeringTarget - transform.position, Vector3.up);
            if (walks && way.sqrMagnitude > 1e-4f) transform.rotation = Quaternion.LookRotation(way);
        }

        void OnAnimatorMove()
        {
            Vector3 root = animator.rootPosition;
            root.y = agent.nextPosition.y;
            transform.position = root;
            agent.nextPosition = root;
        }
    }

    public class Joystick : MonoBehaviour
    {
        public Vector3 stick;

        void Update() => GetComponent<NavMeshAgent>().velocity = stick * GetComponent<NavMeshAgent>().speed;
    }

    public class Planner : MonoBehaviour
    {
        public bool GoIfReachable(Vector3 target)
        {
            var path = new NavMeshPath();
            var filter = new NavMeshQueryFilter { areaMask = NavMesh.AllAreas, agentTypeID = GetComponent<NavMeshAgent>().agentTypeID };
            filter.SetAreaCost(3, 50);
            return NavMesh.CalculatePath(transform.position, target, filter, path) && path.status == NavMeshPathStatus.PathComplete
                && GetComponent<NavMeshAgent>().SetPath(path);
        }
    }
}
