using System;
using System.Collections.Generic;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>What all sensors share: their events, and the lines of sight that physics tests for them.</summary>
    internal static class SenseDesk
    {
        public static readonly Dictionary<ulong, WayfoldSensor> Sensors = new Dictionary<ulong, WayfoldSensor>();
        public static readonly Dictionary<ulong, WayfoldTarget> Targets = new Dictionary<ulong, WayfoldTarget>();

        private static readonly List<(ulong id, int step)> retired = new List<(ulong, int)>();
        private static readonly ResultList<SenseEvent> events = new ResultList<SenseEvent>();
        private static readonly ResultList<SensorRay> rays = new ResultList<SensorRay>();
        private static readonly RaycastHit[] hits = new RaycastHit[32];
        private static bool[] answers;
        private static int blockingLayers;

        public static Vector3 FeetOf(Transform body, float baseOffset) =>
            WayfoldWorld.IsFlat ? MeshQueries.InPlane(body.position) : body.position + Vector3.down * baseOffset;

        public static void Open(World world)
        {
            SenseSettings settings = SenseSettings.Default;
            blockingLayers = WayfoldSettings.current.sightBlockingLayers;
            (settings.Budget, settings.EngineRays) = (Mathf.Max(WayfoldSettings.current.senseBudget, 1), blockingLayers != 0);
            world.SetSenseSettings(settings);
        }

        public static void Close()
        {
            Targets.Clear();
            retired.Clear();
        }

        public static void Keep(Ledger ledger) => ledger.KeepMap(Sensors).KeepMap(Targets).KeepList(retired);

        /// <summary>It stays known for the next step, in which sensors lose it.</summary>
        public static void Retire(TargetId target) => retired.Add((target.Bits, WayfoldWorld.Steps));

        public static void AnswerRays(World world)
        {
            ReadOnlySpan<SensorRay> waiting = blockingLayers == 0 ? default : world.GetSensorRays(rays);
            if (waiting.IsEmpty)
            {
                return;
            }
            Span<bool> blocked = Helpers.Room(ref answers, waiting.Length);
            for (int index = 0; index < waiting.Length; index++)
            {
                blocked[index] = IsBlocked(waiting[index]);
            }
            world.AnswerSensorRays(blocked);
        }

        private static bool IsBlocked(in SensorRay ray)
        {
            Sensors.TryGetValue(ray.Sensor.Bits, out WayfoldSensor sensor);
            WayfoldTarget target = WayfoldTarget.Find(ray.Target);
            Vector3 line = ray.To - ray.From;
            int count = Physics.RaycastNonAlloc(ray.From, line.normalized, hits, line.magnitude, blockingLayers, QueryTriggerInteraction.Ignore);
            for (int index = 0; index < count; index++)
            {
                Transform met = hits[index].collider.transform;
                if (!IsBodyOf(sensor, met) && !IsBodyOf(target, met))
                {
                    return true;
                }
            }
            return false;
        }

        private static bool IsBodyOf(Component owner, Transform met) => owner != null && met.IsChildOf(owner.transform);

        public static void RaiseEvents()
        {
            foreach (SenseEvent happening in Sensors.Count > 0 ? WayfoldWorld.Current.GetSenseEvents(events) : default)
            {
                if (Sensors.TryGetValue(happening.Sensor.Bits, out WayfoldSensor sensor))
                {
                    sensor.Raise(happening);
                }
            }
            int count = 0;
            while (count < retired.Count && retired[count].step < WayfoldWorld.Steps)
            {
                Targets.Remove(retired[count++].id);
            }

            retired.RemoveRange(0, count);
        }
    }
}
