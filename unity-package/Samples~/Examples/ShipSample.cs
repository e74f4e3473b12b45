using UnityEngine;

namespace Wayfold.Unity.Samples
{
    /// <summary>A crew that walks the deck of a ship under way. Nothing is baked again.</summary>
    [AddComponentMenu("Wayfold/Samples/Ship")]
    public sealed class ShipSample : Sample
    {
        private Transform ship;

        protected override string Hint => "The surface moves and turns, and carries its agents.";

        private void Start()
        {
            LookFrom(new Vector3(0, 45, -30));
            ship = Empty("Ship", new Vector3(-14, 0, 0)).transform;
            Floor(ship, 0, 0, 9, 22);
            Wall(ship, 0, 0, 3, 5);
            Bake(ship.gameObject);

            for (int index = 0; index < 6; index++)
            {
                // As children of the ship they move with it in the same frame.
                WayfoldAgent sailor = Agent("Sailor", ship.TransformPoint(new Vector3(index * 1.2f - 3, 0, -8)), Color.cyan);
                sailor.transform.SetParent(ship);
                sailor.arrived += Stroll;
                Stroll(sailor);
            }
        }

        private void Stroll(WayfoldAgent sailor)
        {
            float end = sailor.transform.localPosition.z < 0 ? 1 : -1;
            sailor.SetDestination(ship.TransformPoint(new Vector3(Random.Range(-3.5f, 3.5f), 0, end * Random.Range(5f, 10f))));
        }

        private void Update() => ship.SetPositionAndRotation(
            ship.position + ship.forward * (5 * Time.deltaTime), ship.rotation * Quaternion.Euler(0, 20 * Time.deltaTime, 0));
    }
}
