using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>What a sensor has just noticed.</summary>
    public readonly struct WayfoldPercept
    {
        internal WayfoldPercept(WayfoldSensor sensor, in SenseEvent happening) =>
            (this.sensor, target, position, loudness, tag) =
            (sensor, WayfoldTarget.Find(happening.Target), happening.Position, happening.Loudness, happening.Tag);

        /// <summary>Who noticed it.</summary>
        public WayfoldSensor sensor { get; }

        /// <summary>Null for a noise with no maker. One that is lost may have been destroyed.</summary>
        public WayfoldTarget target { get; }

        /// <summary>Where the noise was, or where the target was last known to be.</summary>
        public Vector3 position { get; }

        /// <summary>The level at which a noise arrived.</summary>
        public float loudness { get; }

        /// <summary>The tag of a noise.</summary>
        public int tag { get; }
    }

    /// <summary>Sees, hears and remembers each <see cref="WayfoldTarget"/>. With an agent on its object it follows that.</summary>
    [AddComponentMenu("Wayfold/Wayfold Sensor")]
    [DisallowMultipleComponent]
    public sealed class WayfoldSensor : WayfoldBehaviour
    {
        [Tooltip("Bit n is set if it notices team n; -1 for all.")]
        [SerializeField] private int m_Teams = ~0;
        [Tooltip("Seconds from one look to the next.")]
        [SerializeField, Min(0)] private float m_Interval = 0.1f;

        [Header("Sight")]
        [SerializeField, Min(0)] private float m_Range = 20;
        [Tooltip("Within this distance it sees all round.")]
        [SerializeField, Min(0)] private float m_CloseRange;
        [SerializeField, Range(0, 360)] private float m_FieldOfView = 110;
        [SerializeField, Range(0, 180)] private float m_VerticalFieldOfView = 90;
        [Tooltip("Above an agent's feet, or else above the transform.")]
        [SerializeField] private float m_EyeHeight = 1.6f;
        [Tooltip("It looks along this, if there is one.")]
        [SerializeField] private Transform m_Head;

        [Header("Hearing")]
        [SerializeField, Min(0)] private float m_HearingRange = 50;
        [SerializeField, Min(0)] private float m_HearingThreshold = 0.1f;

        [Header("Attention")]
        [Tooltip("Seconds to become fully aware of a target that is near and in full view.")]
        [SerializeField, Min(0)] private float m_RiseTime = 0.25f;
        [Tooltip("Seconds for awareness to fade once it is out of sight.")]
        [SerializeField, Min(0)] private float m_FadeTime = 1;
        [SerializeField, Min(0)] private float m_ForgetTime = 10;

        [NonSerialized] private Sensor handle;
        [NonSerialized] private WayfoldAgent carrier;
        [NonSerialized] private bool isAimed;

        /// <summary>It has detected a target.</summary>
        public event Action<WayfoldPercept> seen;

        /// <summary>A detected target has been out of sight for too long, or is gone.</summary>
        public event Action<WayfoldPercept> lost;

        /// <summary>A noise has reached it.</summary>
        public event Action<WayfoldPercept> heard;

        /// <summary>It has dropped a memory.</summary>
        public event Action<WayfoldPercept> forgotten;

        /// <summary>Bit n is set if it sees and hears team n.</summary>
        public int teams { get => m_Teams; set => Set(ref m_Teams, value); }

        /// <summary>Seconds from one look to the next, if the budget allows.</summary>
        public float interval { get => m_Interval; set => Set(ref m_Interval, value); }

        /// <summary>How far it sees.</summary>
        public float range { get => m_Range; set => Set(ref m_Range, value); }

        /// <summary>Within this distance it sees all round.</summary>
        public float closeRange { get => m_CloseRange; set => Set(ref m_CloseRange, value); }

        /// <summary>Degrees from the left edge of its view to the right.</summary>
        public float fieldOfView { get => m_FieldOfView; set => Set(ref m_FieldOfView, value); }

        /// <summary>Degrees from the lower edge of its view to the upper.</summary>
        public float verticalFieldOfView { get => m_VerticalFieldOfView; set => Set(ref m_VerticalFieldOfView, value); }

        /// <summary>Above an agent's feet, or else above the transform.</summary>
        public float eyeHeight { get => m_EyeHeight; set => Set(ref m_EyeHeight, value); }

        /// <summary>It looks along this, if there is one.</summary>
        public Transform head { get => m_Head; set => m_Head = value; }

        /// <summary>Beyond this it hears nothing, however loud.</summary>
        public float hearingRange { get => m_HearingRange; set => Set(ref m_HearingRange, value); }

        /// <summary>It hears a noise that arrives louder than this.</summary>
        public float hearingThreshold { get => m_HearingThreshold; set => Set(ref m_HearingThreshold, value); }

        /// <summary>Seconds to become fully aware of a target that is near and in full view.</summary>
        public float riseTime { get => m_RiseTime; set => Set(ref m_RiseTime, value); }

        /// <summary>Seconds for awareness to fade once a target is out of sight.</summary>
        public float fadeTime { get => m_FadeTime; set => Set(ref m_FadeTime, value); }

        /// <summary>Seconds after which a target that is neither seen nor heard is forgotten.</summary>
        public float forgetTime { get => m_ForgetTime; set => Set(ref m_ForgetTime, value); }

        /// <summary>The memory to act on: of the detected targets the one known longest, or else the latest.</summary>
        public SensorMemory focus => native.IsNull ? default : handle.GetFocus();

        /// <summary>The target of <see cref="focus"/> while that is detected, or null. It does not flicker.</summary>
        public WayfoldTarget detectedTarget => focus is SensorMemory memory && memory.IsDetected ? WayfoldTarget.Find(memory.Target) : null;

        /// <summary>The library's sensor; null while it is disabled.</summary>
        public Sensor native => IsEnrolled && WayfoldWorld.Prepare() ? handle : default;

        internal override Stage Stage => Stage.Sensors;
        internal Sensor Handle => handle;

        private Sensor Live => !native.IsNull ? handle : throw new InvalidOperationException($"WayfoldSensor \"{name}\" is not enabled.");

        /// <summary>What it knows of a target. The memory may not exist.</summary>
        public SensorMemory GetMemory(WayfoldTarget target) => Knows(target) ? handle.GetMemory(target.Handle) : default;

        /// <summary>Whether it sees a target where both are now, or else why not.</summary>
        public Verdict Explain(WayfoldTarget target) => Knows(target) ? handle.Explain(target.Handle).Verdict : Verdict.Invisible;

        /// <summary>Tells it where a target is, as a blow or an ally's call would.</summary>
        public void Inform(WayfoldTarget target, Vector3 position)
        {
            if (Knows(target))
            {
                handle.Inform(target.Handle, position);
            }
        }

        /// <summary>Makes it forget a target, or with null everything.</summary>
        public void Forget(WayfoldTarget target = null)
        {
            if (target is null ? !native.IsNull : Knows(target))
            {
                handle.Forget(target?.Handle ?? default);
            }
        }

        /// <summary>All that it knows, for a saved game. <paramref name="targets"/> must have every target that it remembers.</summary>
        public byte[] SaveMemories(IEnumerable<WayfoldTarget> targets) => Live.SaveMemories(IdsOf(targets), new ResultList<byte>()).ToArray();

        /// <summary>
        /// Replaces what it knows. <paramref name="targets"/> are in the order that they were saved in, with null for one
        /// that no longer exists.
        /// </summary>
        public void RestoreMemories(IEnumerable<WayfoldTarget> targets, ReadOnlySpan<byte> state) => Live.RestoreMemories(IdsOf(targets), state);

        private static TargetId[] IdsOf(IEnumerable<WayfoldTarget> targets) => targets.Select(target => target != null ? target.native.Id : default).ToArray();

        private bool Knows(WayfoldTarget target) => !native.IsNull && !target.native.IsNull;

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref m_Teams).Keep(ref m_Interval).Keep(ref m_Range).Keep(ref m_CloseRange)
                .Keep(ref m_FieldOfView).Keep(ref m_VerticalFieldOfView).Keep(ref m_EyeHeight).Keep(ref m_Head)
                .Keep(ref m_HearingRange).Keep(ref m_HearingThreshold).Keep(ref m_RiseTime).Keep(ref m_FadeTime)
                .Keep(ref m_ForgetTime).Keep(ref handle).Keep(ref carrier).Keep(ref isAimed);

        internal override void Refresh()
        {
            bool isFlat = WayfoldWorld.IsFlat;
            SensorSettings settings = SensorSettings.Default;
            (settings.Interval, settings.Sight.Teams, settings.Hearing.Teams) = (m_Interval, m_Teams, m_Teams);
            (settings.Sight.Range, settings.Sight.CloseRange) = (m_Range, m_CloseRange);
            (settings.Sight.HorizontalView, settings.Sight.VerticalView) = (m_FieldOfView, m_VerticalFieldOfView);
            (settings.Sight.EyeHeight, settings.Sight.Up) = isFlat ? (0, Vector3.back) : (m_EyeHeight, Vector3.up);
            (settings.Hearing.Range, settings.Hearing.Threshold) = (m_HearingRange, m_HearingThreshold);
            (settings.Attention.RiseTime, settings.Attention.FadeTime, settings.Attention.ForgetTime) = (m_RiseTime, m_FadeTime, m_ForgetTime);
            if (handle.IsNull)
            {
                carrier = RideSibling<WayfoldAgent>() is WayfoldAgent agent && !agent.Handle.IsNull ? agent : null;
            }
            settings.OwnTarget = carrier is null ? RideSibling<WayfoldTarget>()?.Handle ?? default : default;
            if (!handle.IsNull)
            {
                handle.SetSettings(settings);
                return;
            }
            handle = carrier is null
                ? WayfoldWorld.Current.AddSensor(SenseDesk.FeetOf(transform, 0), transform.Front(isFlat), settings)
                : carrier.Handle.AddSensor(settings);
            (SenseDesk.Sensors[handle.Id.Bits], isAimed) = (this, false);
            UnseatRiders();
        }

        internal override void NoticeGround() => MarkStale();

        internal override void BeforeStep(float seconds)
        {
            if (handle.IsNull)
            {
                return;
            }
            bool needsAim = carrier is null || m_Head != null || !carrier.updateRotation;
            Vector3 forward = needsAim ? (m_Head != null ? m_Head : transform).Front(WayfoldWorld.IsFlat) : default;
            if (carrier is null)
            {
                handle.Place(SenseDesk.FeetOf(transform, 0), forward);
            }
            else if (needsAim)
            {
                handle.Aim(forward);
            }
            else if (isAimed)
            {
                handle.FollowHeading();
            }
            isAimed = needsAim;
        }

        internal override void Detach()
        {
            if (!handle.IsNull)
            {
                UnseatRiders();
                SenseDesk.Sensors.Remove(handle.Id.Bits);
                Helpers.Take(ref handle).Remove();
            }
        }

        internal void Raise(in SenseEvent happening) => Helpers.Raise(happening.Kind switch
        {
            SenseEventKind.Seen => seen,
            SenseEventKind.Lost => lost,
            SenseEventKind.Heard => heard,
            SenseEventKind.Forgotten => forgotten,
            _ => null,
        }, new WayfoldPercept(this, happening), this);

        private protected override void OnDestroy() => seen = lost = heard = forgotten = null;
    }
}
