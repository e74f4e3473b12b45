using UnityEngine;

namespace Wayfold.Unity.Samples
{
    /// <summary>A 2D level in XY, whose walls are 2D colliders.</summary>
    [AddComponentMenu("Wayfold/Samples/Top Down")]
    public sealed class TopDownSample : Sample
    {
        private WayfoldAgent hero;

        protected override string Hint => "Click to walk there.";

        private void Start()
        {
            LookFrom(new Vector3(0, 0, -24));
            for (int index = 0; index < 4; index++)
            {
                GameObject wall = Empty("Wall", new Vector3(index * 6 - 9, index % 2 == 0 ? 2 : -2, 0));
                wall.AddComponent<BoxCollider2D>().size = new Vector2(1, 16);
                Make(PrimitiveType.Cube, wall.transform, Vector3.zero, new Vector3(1, 16, 1), Color.white);
            }

            // With no tilemap for ground, the surface's own box is the ground.
            var surface = gameObject.AddComponent<WayfoldSurface>();
            (surface.useGeometry, surface.center, surface.size) = (WayfoldCollectGeometry.CollidersAndTilemaps2D, Vector3.zero, new Vector3(30, 20, 1));
            surface.BuildNavMesh();

            hero = Empty("Hero", new Vector3(-13, 0, 0)).AddComponent<WayfoldAgent>();
            (hero.speed, hero.acceleration, hero.angularSpeed) = (7, 40, 720);
            Make(PrimitiveType.Cube, hero.transform, Vector3.zero, new Vector3(0.6f, 1, 0.6f), Color.green);
            hero.SetDestination(new Vector3(13, 0, 0));
        }

        protected override void OnClick(Ray ray) => hero.SetDestination(ray.GetPoint(-ray.origin.z / ray.direction.z));
    }
}
