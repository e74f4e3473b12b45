using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    /// <summary>A noise that an object can make, such as a footstep. An animation event can call <see cref="Emit"/>.</summary>
    [AddComponentMenu("Wayfold/Wayfold Noise")]
    public sealed class WayfoldNoise : MonoBehaviour
    {
        /// <summary>Its level at the source.</summary>
        [Min(0)] public float loudness = 1;

        /// <summary>The distance at which nothing is left of it.</summary>
        [Min(0)] public float range = 15;

        /// <summary>How it fades on the way there.</summary>
        public Falloff falloff;

        /// <summary>Through walls, which muffle it, or round them.</summary>
        public Propagation propagation;

        /// <summary>Any number, which listeners get back.</summary>
        public int noiseTag;

        /// <summary>Makes a noise anywhere. Sensors hear it in the next step.</summary>
        /// <param name="position">Listeners learn this, and not where the maker is later.</param>
        /// <param name="noise">Start from <c>Noise.Default</c>.</param>
        /// <param name="maker">Who made it, if listeners can tell.</param>
        public static void Make(Vector3 position, Noise noise, WayfoldTarget maker = null)
        {
            if (WayfoldWorld.Prepare())
            {
                noise.Height = WayfoldWorld.IsFlat ? 0 : noise.Height;
                WayfoldWorld.Current.MakeNoise(MeshQueries.InPlane(position), maker != null ? maker.Handle : default, noise);
            }
        }

        /// <summary>Makes it here. Its maker is the target on this object or its parents, if there is one.</summary>
        public void Emit()
        {
            Noise noise = Noise.Default;
            (noise.Loudness, noise.Range, noise.Falloff, noise.Propagation, noise.Tag) = (loudness, range, falloff, propagation, noiseTag);
            Make(transform.position, noise, GetComponentInParent<WayfoldTarget>());
        }
    }
}
