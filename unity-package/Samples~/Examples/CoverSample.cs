using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Samples
{
    /// <summary>A soldier who hides from a turret, and a scout who watches it from where the danger is least.</summary>
    [AddComponentMenu("Wayfold/Samples/Cover")]
    public sealed class CoverSample : Sample
    {
        private Transform turret;
        private WayfoldAgent soldier;
        private WayfoldAgent scout;
        private WayfoldPositionQuery lookout;
        private float nextThought;

        protected override string Hint => "Click to move the turret.";

        private void Start()
        {
            LookFrom(new Vector3(0, 40, -20));
            Floor(transform, 0, 0, 40, 40);
            Wall(transform, -7, 3, 5, 2);
            Wall(transform, 8, -2, 2, 5);
            Wall(transform, 0, -9, 6, 2);
            Bake(gameObject);
            gameObject.AddComponent<WayfoldOccluder>();
            gameObject.AddComponent<WayfoldGrid>();

            turret = Figure("Turret", new Vector3(0, 0, 13), Color.red).transform;
            var menace = turret.gameObject.AddComponent<WayfoldInfluenceSource>();
            (menace.map, menace.radius) = (gameObject.AddComponent<WayfoldInfluenceMap>(), 16);

            soldier = Agent("Soldier", new Vector3(0, 0, 2), Color.blue);
            scout = Agent("Scout", new Vector3(3, 0, 8), Color.green);
            lookout = scout.gameObject.AddComponent<WayfoldPositionQuery>();
            lookout.radius = 14;
            lookout.criteria.Add(new WayfoldCriterion { measure = Measure.LineOfSight, filters = true, min = 1 });
            lookout.criteria.Add(new WayfoldCriterion { measure = Measure.Influence, map = menace.map, weight = -50 });
            lookout.criteria.Add(new WayfoldCriterion { measure = Measure.PathLength, weight = -1 });
        }

        private void Update()
        {
            if (Time.time < nextThought)
            {
                return;
            }
            nextThought = Time.time + 1;
            if (soldier.FindCover(turret.position, 15, out Vector3 spot) || soldier.FindRetreat(turret.position, 15, out spot))
            {
                soldier.SetDestination(spot);
            }
            if (lookout.Find(scout, turret, out spot))
            {
                scout.SetDestination(spot);
            }
        }

        protected override void OnClick(Vector3 point) => turret.position = new Vector3(point.x, 0, point.z);
    }
}
