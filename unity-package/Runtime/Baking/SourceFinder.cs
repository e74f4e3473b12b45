using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Finds the build sources of an object, as Unity's physics and renderer see it. It reads no mesh.</summary>
    internal sealed class SourceFinder
    {
        private readonly Dictionary<LODGroup, HashSet<Renderer>> distant = new Dictionary<LODGroup, HashSet<Renderer>>();
        private readonly bool usesColliders;

        public SourceFinder(WayfoldCollectGeometry geometry) => usesColliders = geometry == WayfoldCollectGeometry.PhysicsColliders;

        public void Find(GameObject member, WayfoldBuildMarkup markup, List<WayfoldBuildSource> results)
        {
            foreach (WayfoldBuildSource found in markup.ignoreFromBuild ? Enumerable.Empty<WayfoldBuildSource>() : Find(member))
            {
                WayfoldBuildSource source = found;
                (source.area, source.generateLinks, source.IsHollow) = (markup.area, markup.generateLinks, markup.IsHollow);
                results.Add(source);
            }
        }

        private IEnumerable<WayfoldBuildSource> Find(GameObject member)
        {
            Transform place = member.transform;
            if (usesColliders)
            {
                foreach (Collider collider in member.GetComponents<Collider>())
                {
                    if (Of(collider, place.localToWorldMatrix, place.rotation, place.lossyScale) is WayfoldBuildSource source)
                    {
                        yield return source;
                    }
                }
                yield break;
            }
            if (member.TryGetComponent(out MeshRenderer renderer) && renderer.enabled && !IsDistant(renderer)
                && member.TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null)
            {
                yield return new WayfoldBuildSource
                {
                    component = filter, sourceObject = filter.sharedMesh, transform = place.localToWorldMatrix, IsBatched = renderer.isPartOfStaticBatch,
                };
            }
            if (member.TryGetComponent(out Terrain terrain) && terrain.enabled && terrain.terrainData != null)
            {
                yield return Of(terrain, terrain.terrainData);
            }
        }

        /// <summary>Null if the collider stops nothing.</summary>
        public static WayfoldBuildSource? Of(Collider collider, Matrix4x4 placement, Quaternion rotation, Vector3 scale)
        {
            // Physics neither shears a primitive nor squashes a round one.
            WayfoldBuildSource Rigid(WayfoldBuildSourceShape shape, Vector3 centre, Quaternion turn, Vector3 size) => new WayfoldBuildSource
            {
                component = collider, shape = shape, size = size, transform = Matrix4x4.TRS(placement.MultiplyPoint3x4(centre), turn, Vector3.one),
            };

            scale = scale.Abs();
            switch (collider.enabled && !collider.isTrigger ? collider : null)
            {
                case BoxCollider box:
                    return Rigid(WayfoldBuildSourceShape.Box, box.center, rotation, Vector3.Scale(box.size.Abs(), scale));
                case SphereCollider sphere:
                    float largest = Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z));
                    return Rigid(WayfoldBuildSourceShape.Sphere, sphere.center, rotation, Vector3.one * (2 * sphere.radius * largest));
                case CapsuleCollider capsule:
                    int axis = capsule.direction;
                    float width = 2 * capsule.radius * Mathf.Max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]);
                    Quaternion laying = Quaternion.Euler(axis == 2 ? 90 : 0, 0, axis == 0 ? 90 : 0);
                    return Rigid(WayfoldBuildSourceShape.Capsule, capsule.center, rotation * laying, new Vector3(width, Mathf.Max(capsule.height * scale[axis], width), width));
                case MeshCollider mesh when mesh.sharedMesh != null:
                    return new WayfoldBuildSource { component = mesh, sourceObject = mesh.sharedMesh, transform = placement, IsConvex = mesh.convex };
                case TerrainCollider terrain when terrain.terrainData != null:
                    return Of(terrain, terrain.terrainData);
                default:
                    return null;
            }
        }

        // A terrain takes its object's position, but neither its rotation nor its scale.
        private static WayfoldBuildSource Of(Component owner, TerrainData data) => new WayfoldBuildSource
        {
            component = owner, shape = WayfoldBuildSourceShape.Terrain, sourceObject = data, transform = Matrix4x4.Translate(owner.transform.position),
        };

        /// <summary>Whether it only stands in for a finer mesh, as a billboard does for a tree.</summary>
        private bool IsDistant(Renderer renderer)
        {
            var group = renderer.GetComponentInParent<LODGroup>();
            if (group == null || !group.enabled)
            {
                return false;
            }

            if (!distant.TryGetValue(group, out HashSet<Renderer> coarse))
            {
                LOD[] levels = group.GetLODs();
                distant[group] = coarse = new HashSet<Renderer>(levels.Skip(1).SelectMany(level => level.renderers));
                coarse.ExceptWith(levels.Take(1).SelectMany(level => level.renderers));
            }

            return coarse.Contains(renderer);
        }
    }
}
