using System;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Something that sensors can see, and that can make a noise. With an agent on its object it follows that.</summary>
    [AddComponentMenu("Wayfold/Wayfold Target")]
    [DisallowMultipleComponent]
    public sealed class WayfoldTarget : WayfoldBehaviour
    {
        [SerializeField, Range(0, 31)] private int m_Team;
        [Tooltip("Multiplies how fast sensors notice it, for light and camouflage. With 0 it cannot be seen.")]
        [SerializeField, Min(0)] private float m_Visibility = 1;
        [Tooltip("From its feet to its top. Sensors look for its head, waist and shins.")]
        [SerializeField, Min(0)] private float m_Height = 2;
        [Tooltip("How far the transform is above the feet. An agent's own applies in its place.")]
        [SerializeField] private float m_BaseOffset;

        [NonSerialized] private Target handle;
        [NonSerialized] private bool isCarried;

        /// <summary>From 0 to 31.</summary>
        public int team { get => m_Team; set => Set(ref m_Team, value); }

        /// <summary>Multiplies how fast sensors notice it, for light and camouflage. With 0 it cannot be seen.</summary>
        public float visibility { get => m_Visibility; set => Set(ref m_Visibility, value); }

        /// <summary>From its feet to its top; less while it crouches. Sensors look for its head, waist and shins.</summary>
        public float height { get => m_Height; set => Set(ref m_Height, value); }

        /// <summary>How far the transform is above the feet. An agent's own applies in its place.</summary>
        public float baseOffset { get => m_BaseOffset; set => m_BaseOffset = value; }

        /// <summary>The library's target; null while it is disabled.</summary>
        public Target native => IsEnrolled && WayfoldWorld.Prepare() ? handle : default;

        internal override Stage Stage => Stage.Targets;
        internal Target Handle => handle;

        private Vector3 Feet => SenseDesk.FeetOf(transform, m_BaseOffset);

        /// <summary>The component of an id from a memory or a brain, or null.</summary>
        public static WayfoldTarget Find(TargetId id) => SenseDesk.Targets.TryGetValue(id.Bits, out WayfoldTarget target) ? target : null;

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_Team).Keep(ref m_Visibility).Keep(ref m_Height).Keep(ref m_BaseOffset).Keep(ref handle)
                .Keep(ref isCarried);

        internal override void Refresh()
        {
            bool isFlat = WayfoldWorld.IsFlat;
            TargetSettings settings = TargetSettings.Default;
            (settings.Appearance.Team, settings.Appearance.Visibility) = (m_Team, m_Visibility);
            (settings.Appearance.Up, settings.Appearance.SampleCount) = isFlat ? (Vector3.back, 1) : (Vector3.up, 3);
            for (int index = 0; index < 3; index++)
            {
                settings.Appearance.SetSampleHeight(index, isFlat ? 0 : m_Height * (0.8f - 0.3f * index));
            }
            if (!handle.IsNull)
            {
                handle.SetSettings(settings);
                return;
            }
            Agent carrier = RideSibling<WayfoldAgent>()?.Handle ?? default;
            isCarried = !carrier.IsNull;
            handle = isCarried ? carrier.AddTarget(settings) : WayfoldWorld.Current.AddTarget(Feet, settings);
            SenseDesk.Targets[handle.Id.Bits] = this;
            UnseatRiders();
        }

        internal override void NoticeGround() => MarkStale();

        internal override void BeforeStep(float seconds)
        {
            if (!handle.IsNull && !isCarried)
            {
                handle.Place(Feet);
            }
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                UnseatRiders();
                SenseDesk.Retire(handle);
                Helpers.Take(ref handle).Remove();
            }
        }
    }
}
