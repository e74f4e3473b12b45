using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity.Samples
{
    /// <summary>A squad that moves in formation, past a sliding gate and over a gap.</summary>
    [AddComponentMenu("Wayfold/Samples/Squad")]
    public sealed class SquadSample : Sample
    {
        private readonly List<WayfoldAgent> squad = new List<WayfoldAgent>();
        private Transform gate;

        protected override string Hint => "Click the ground to send the squad there.";

        private void Start()
        {
            LookFrom(new Vector3(0, 42, -22));
            Floor(transform, -8, 0, 28, 30);
            Floor(transform, 15, 0, 14, 30);
            Wall(transform, -4, 9, 1, 12);
            Wall(transform, -4, -9, 1, 12);
            Bake(gameObject);

            var bridge = Empty("Jump", new Vector3(7, 0, 0)).AddComponent<WayfoldLink>();
            (bridge.startPoint, bridge.endPoint, bridge.width) = (Vector3.left * 2, Vector3.right * 2, 8);

            gate = Wall(null, -4, 0, 0.8f, 6).transform;
            gate.gameObject.AddComponent<WayfoldObstacle>().carving = true;

            for (int index = 0; index < 15; index++)
            {
                squad.Add(Agent("Soldier", new Vector3(-18 + index % 3 * 1.5f, 0, index / 3 * 1.5f - 3), Color.blue));
            }
            OnClick(new Vector3(15, 0, 0));
        }

        // Shut for the first two seconds of every twenty.
        private void Update()
        {
            float wanted = Mathf.Repeat(Time.time, 20) < 2 ? 0 : 6;
            gate.position = Vector3.MoveTowards(gate.position, new Vector3(-4, 1.25f, wanted), 4 * Time.deltaTime);
        }

        protected override void OnClick(Vector3 point)
        {
            Formation wedge = Formation.Default;
            wedge.Shape = FormationShape.Wedge;
            WayfoldAgent.MoveGroup(squad, point, wedge);
        }
    }
}
