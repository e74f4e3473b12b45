using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Samples
{
    /// <summary>A flock that steers to a marker round pillars, with no navmesh.</summary>
    [AddComponentMenu("Wayfold/Samples/Flock")]
    public sealed class FlockSample : Sample
    {
        private Transform marker;

        protected override string Hint => "Click to move the marker.";

        private void Start()
        {
            LookFrom(new Vector3(0, 42, -22));
            Floor(transform, 0, 0, 50, 36);
            for (int index = 0; index < 5; index++)
            {
                Wall(transform, index % 2 * 6 - 3, index * 5 - 10, 2, 2).AddComponent<WayfoldObstacle>();
            }
            marker = Make(PrimitiveType.Sphere, null, new Vector3(17, 0, 0), Vector3.one, Color.yellow).transform;

            var flock = gameObject.AddComponent<WayfoldSteeringGroup>();
            flock.target = marker;
            flock.rules.Add(new WayfoldSteeringRule { kind = SteeringBehaviourKind.Alignment, weight = 0.3f });
            flock.rules.Add(new WayfoldSteeringRule { kind = SteeringBehaviourKind.Separation, weight = 0.3f, range = 0.5f });
            flock.rules.Add(new WayfoldSteeringRule { kind = SteeringBehaviourKind.Feelers });
            for (int index = 0; index < 40; index++)
            {
                Figure("Bird", new Vector3(index % 5 * 1.6f - 22, 0, index / 5 * 1.6f - 6), Color.cyan).AddComponent<WayfoldSteeringBody>().group = flock;
            }
        }

        protected override void OnClick(Vector3 point) => marker.position = new Vector3(point.x, 0, point.z);
    }
}
