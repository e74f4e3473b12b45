using UnityEngine;

namespace Wayfold.Unity.Samples
{
    /// <summary>Waves that march from a barracks to a keep along a lane, and round the towers that are built on it.</summary>
    [AddComponentMenu("Wayfold/Samples/Lane")]
    public sealed class LaneSample : Sample
    {
        public int Arrivals { get; private set; }

        protected override string Hint => $"Click to build a tower. {Arrivals} have reached the keep.";

        private void Start()
        {
            LookFrom(new Vector3(0, 46, -24));
            Floor(transform, 0, 0, 56, 40);
            Bake(gameObject);
            gameObject.AddComponent<WayfoldGrid>();

            var field = gameObject.AddComponent<WayfoldFlowField>();
            field.goal = Building(new Vector3(20, 0, -12), 5).transform;
            field.lane = new[] { Empty("Lane", new Vector3(-20, 0, -6)).transform, Empty("Lane", new Vector3(-20, 0, 12)).transform, Empty("Lane", new Vector3(20, 0, 12)).transform };

            WayfoldAgent model = Agent("Grunt", Vector3.zero, Color.red);
            model.speed = 5;
            model.gameObject.SetActive(false);

            var barracks = Building(new Vector3(-20, 0, -12), 5).AddComponent<WayfoldSpawner>();
            (barracks.prefab, barracks.field, barracks.waveSize, barracks.interval) = (model.gameObject, field, 6, 4);
            barracks.spawned += unit => unit.GetComponent<WayfoldAgent>().arrived += Arrive;
            OnClick(new Vector3(0, 0, 12));
        }

        private void Arrive(WayfoldAgent unit)
        {
            Arrivals++;
            Destroy(unit.gameObject);
        }

        // The footprint steers the field round it, and is carved out of the navmesh.
        private static GameObject Building(Vector3 position, float side)
        {
            GameObject building = Wall(null, position.x, position.z, side, side);
            building.AddComponent<WayfoldFootprint>();
            return building;
        }

        protected override void OnClick(Vector3 point) => Building(point, 3);
    }
}
