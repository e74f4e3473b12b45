using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Wayfold.Unity.Tests
{
    /// <summary>Scripts that are played on both navigations. Packing makes the second copy by changing the type names.</summary>
    public static class UnityTrials
    {
        public static IEnumerator WalkRoundAWall(Trial trial)
        {
            Build(trial, Box(0, -0.5f, 30, 1, 30), Box(0, 1.5f, 1, 3, 10));
            var agent = trial.Place("Agent", new Vector3(-6, 0, 0)).AddComponent<NavMeshAgent>();
            var path = new NavMeshPath();
            trial.Measure("a path is found", agent.CalculatePath(new Vector3(6, 0, 0), path) && path.status == NavMeshPathStatus.PathComplete, true);
            float length = 0, start = Time.time;
            for (int index = 1; index < path.corners.Length; index++)
            {
                length += Vector3.Distance(path.corners[index - 1], path.corners[index]);
            }
            trial.Measure("its length", length, 16.8f, 0.7f);
            agent.SetDestination(new Vector3(6, 0, 0));
            yield return Trial.Wait(() => !agent.pathPending && agent.remainingDistance < 0.2f, 10);
            trial.Measure("seconds to arrive", Time.time - start, 5.3f, 0.9f);
            trial.Measure("where it arrives", agent.transform.position.x, 6, 0.3f);
        }

        public static IEnumerator StopShortAndPause(Trial trial)
        {
            Build(trial, Box(0, -0.5f, 30, 1, 30));
            var agent = trial.Place("Agent", new Vector3(-10, 0, 0)).AddComponent<NavMeshAgent>();
            (agent.stoppingDistance, agent.destination) = (3, new Vector3(10, 0, 0));
            yield return new WaitForSeconds(1);
            trial.Measure("its top speed", agent.velocity.magnitude, 3.5f, 0.05f);
            agent.isStopped = true;
            yield return new WaitForSeconds(1);
            trial.Measure("it has halted, and keeps its path", agent.velocity.magnitude < 0.01f && agent.hasPath, true);
            agent.isStopped = false;
            yield return new WaitForSeconds(6);
            trial.Measure("where it rests", agent.transform.position.x, 7.3f, 0.9f);
        }

        public static IEnumerator HeadForAnIsland(Trial trial)
        {
            Build(trial, Box(-6, -0.5f, 10, 1, 10), Box(6, -0.5f, 10, 1, 10));
            var agent = trial.Place("Agent", new Vector3(-6, 0, 0)).AddComponent<NavMeshAgent>();
            agent.SetDestination(new Vector3(6, 0, 0));
            yield return Trial.Wait(() => !agent.pathPending, 1);
            trial.Measure("the path is partial", agent.pathStatus == NavMeshPathStatus.PathPartial, true);
            yield return new WaitForSeconds(3);
            trial.Measure("it waits at the shore", agent.transform.position.x, -1.55f, 0.3f);

            var ends = new NavMeshLinkData { startPosition = new Vector3(-2, 0, 0), endPosition = new Vector3(2, 0, 0), width = 2, costModifier = -1 };
            NavMeshLinkInstance link = NavMesh.AddLink(ends);
            trial.AtEnd(() => NavMesh.RemoveLink(link));
            agent.ResetPath();
            agent.SetDestination(new Vector3(6, 0, 0));
            yield return Trial.Wait(() => agent.isOnOffMeshLink, 3);
            trial.Measure("it takes a link that is added", agent.isOnOffMeshLink, true);
            yield return new WaitForSeconds(4);
            trial.Measure("where it arrives", agent.transform.position.x, 6, 0.3f);
        }

        public static IEnumerator CarveAndRelease(Trial trial)
        {
            Build(trial, Box(0, -0.5f, 30, 1, 30));
            yield return null;
            var obstacle = trial.Place("Tower", Vector3.up).AddComponent<NavMeshObstacle>();
            (obstacle.shape, obstacle.size, obstacle.carving) = (NavMeshObstacleShape.Box, Vector3.one * 2, true);
            yield return null;
            trial.Measure("a ray is stopped a frame later", NavMesh.Raycast(new Vector3(-5, 0, 0), new Vector3(5, 0, 0), out NavMeshHit hit, NavMesh.AllAreas), true);
            trial.Measure("where it is stopped", hit.position.x, -1.5f, 0.2f);
            obstacle.enabled = false;
            yield return null;
            trial.Measure("a ray is stopped after the release", NavMesh.Raycast(new Vector3(-5, 0, 0), new Vector3(5, 0, 0), out hit, NavMesh.AllAreas), false);
        }

        public static IEnumerator SampleBesideALedge(Trial trial)
        {
            Build(trial, Box(0, -0.5f, 30, 1, 30), Box(5, 0.75f, 10, 1.5f, 10));
            yield return null;
            trial.Measure("ground is found", NavMesh.SamplePosition(new Vector3(-0.8f, 1.7f, 0), out NavMeshHit hit, 3, NavMesh.AllAreas), true);
            trial.Measure("its height", hit.position.y, 0, 0.2f);
            NavMesh.FindClosestEdge(new Vector3(-3, 0, 0), out hit, NavMesh.AllAreas);
            trial.Measure("the distance to the nearest edge", hit.distance, 2.5f, 0.25f);
        }

        private static NavMeshBuildSource Box(float x, float y, float width, float height, float depth) => new NavMeshBuildSource
        {
            shape = NavMeshBuildSourceShape.Box, size = new Vector3(width, height, depth), transform = Matrix4x4.Translate(new Vector3(x, y, 0)),
        };

        private static void Build(Trial trial, params NavMeshBuildSource[] sources)
        {
            var bounds = new Bounds(Vector3.zero, new Vector3(40, 20, 40));
            NavMeshDataInstance instance = NavMesh.AddNavMeshData(
                NavMeshBuilder.BuildNavMeshData(NavMesh.GetSettingsByID(0), new List<NavMeshBuildSource>(sources), bounds, Vector3.zero, Quaternion.identity));
            trial.AtEnd(instance.Remove);
        }
    }
}
