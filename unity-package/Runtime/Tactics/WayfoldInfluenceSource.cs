using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>Holds a map at its strength round an object, in every step. The map's half-life fades the trail that it leaves.</summary>
    [AddComponentMenu("Wayfold/Wayfold Influence Source")]
    public sealed class WayfoldInfluenceSource : WayfoldBehaviour
    {
        /// <summary>What it stamps.</summary>
        public WayfoldInfluenceMap map;

        /// <summary>How far it reaches, on foot.</summary>
        [Min(0)] public float radius = 5;

        /// <summary>Its value at the middle. It may be negative.</summary>
        public float strength = 1;

        internal override Stage Stage => Stage.Minds;

        internal override void Keep(Ledger ledger) =>
            ledger.Keep(ref map).Keep(ref radius).Keep(ref strength);

        internal override void Refresh() { }

        internal override void Detach() { }

        // Adding would make the value depend on the frame rate.
        internal override void AfterStep(float seconds)
        {
            if (map != null)
            {
                map.Stamp(transform.position, radius, strength, Combination.Hold);
            }
        }
    }
}
