using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>
    /// Sends units out of a building. They appear in ranks beyond its footprint, on open ground, apart, and
    /// facing the way that they are to march. It needs a <see cref="WayfoldGrid"/>.
    /// </summary>
    [AddComponentMenu("Wayfold/Wayfold Spawner")]
    [RequireComponent(typeof(WayfoldFootprint))]
    public sealed class WayfoldSpawner : WayfoldBehaviour
    {
        /// <summary>The unit. Its copies are active even if it is not.</summary>
        public GameObject prefab;

        /// <summary>What their agents follow. Without one they face this object's front, and wait.</summary>
        public WayfoldFlowField field;

        /// <summary>The gap between units, and to the building.</summary>
        [Min(0)] public float margin = 0.25f;

        /// <summary>Units in a wave.</summary>
        [Min(1)] public int waveSize = 5;

        /// <summary>Seconds between waves. With 0, units come only from <see cref="Spawn"/>.</summary>
        [Tooltip("Seconds between waves. With 0, only scripts spawn.")]
        [Min(0)] public float interval;

        private float sinceWave;
        [NonSerialized] private Vector3[] positions;

        /// <summary>Raised for each new unit, once it has its order.</summary>
        public event Action<GameObject> spawned;

        internal override Stage Stage => Stage.Minds;

        /// <summary>Makes units now, and adds them to a list if one is given.</summary>
        /// <returns>False, with the cause logged, if there is no room for all. None is then made.</returns>
        public bool Spawn(int count, List<GameObject> results = null)
        {
            WayfoldGrid grid = WayfoldWorld.PrepareQueries() && field != null ? field.UsedGrid : null;
            Footprint producer = GetComponent<WayfoldFootprint>().On(grid);
            if (prefab == null || producer.IsNull)
            {
                Debug.LogError($"WayfoldSpawner \"{name}\" needs a prefab, an enabled footprint, and a WayfoldGrid that has ground.", this);
                return false;
            }
            bool isFlat = WayfoldWorld.IsFlat;
            bool hasAgent = prefab.TryGetComponent(out WayfoldAgent model);
            SpawnSettings settings = SpawnSettings.Default;
            (settings.March, settings.Margin, settings.Radius) = (March(isFlat), margin, hasAgent ? model.ScaledRadius : settings.Radius);

            // A listener may spawn again.
            Vector3[] spots = Helpers.Take(ref positions);
            Vector3 facing;
            try
            {
                facing = producer.GetSpawnPositions(settings, Helpers.Room(ref spots, count).AsVec3());
            }
            catch (WayfoldException refusal)
            {
                Debug.LogWarning($"WayfoldSpawner \"{name}\" cannot spawn: {refusal.Message}", this);
                return false;
            }
            Quaternion rotation = isFlat ? Quaternion.LookRotation(Vector3.forward, facing) : Quaternion.LookRotation(facing, transform.up);
            Vector3 lift = hasAgent && !isFlat ? transform.up * (model.baseOffset * model.transform.lossyScale.y) : Vector3.zero;
            for (int index = 0; index < count; index++)
            {
                GameObject unit = Instantiate(prefab, spots[index] + lift, rotation);
                unit.SetActive(true);
                if (field != null && unit.TryGetComponent(out WayfoldAgent agent))
                {
                    agent.FollowField(field);
                }
                results?.Add(unit);
                Helpers.Raise(spawned, unit, this);
            }
            positions = spots;
            return true;
        }

        /// <summary>Towards the first point of the field's way that is not in the building itself.</summary>
        private Vector3 March(bool isFlat)
        {
            Matrix4x4 toBuilding = GetComponent<WayfoldFootprint>().Placement(isFlat).inverse;
            foreach (Vector3 point in field != null ? field.ReadPoints() : default)
            {
                Vector3 local = toBuilding.MultiplyPoint3x4(point).Abs();
                if (Mathf.Max(local.x, local.z) > 0.5f)
                {
                    return point - transform.position;
                }
            }
            return transform.Front(isFlat);
        }

        internal override void Refresh() { }

        internal override void Detach() { }

        internal override void AfterStep(float seconds)
        {
            sinceWave = interval > 0 ? sinceWave + seconds : 0;
            if (interval > 0 && sinceWave >= interval)
            {
                sinceWave = Mathf.Min(sinceWave - interval, interval);
                Spawn(waveSize);
            }
        }

        private protected override void OnDestroy() => (spawned, sinceWave) = (null, 0);
    }
}
