using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Visits the active objects that are to be baked, in the hierarchy's order, so that the same scene gives the same bake.</summary>
    internal sealed class Collector
    {
        public int LayerMask = ~0;

        /// <summary>What applies to an object with no markup.</summary>
        public WayfoldBuildMarkup Default;

        /// <summary>An object's own markup, if it has one.</summary>
        public Func<GameObject, WayfoldBuildMarkup?> MarkupOf = _ => null;

        /// <summary>Leaves out an object with its descendants.</summary>
        public Predicate<GameObject> IsLeftOut = _ => false;

        /// <summary>Calls <paramref name="visit"/> with each object on the layers and what applies to it, even if that is to ignore it.</summary>
        public void Visit(IEnumerable<GameObject> roots, Action<GameObject, WayfoldBuildMarkup> visit)
        {
            var waiting = new Stack<(GameObject, WayfoldBuildMarkup?)>(roots.Reverse().Select(root => (root, (WayfoldBuildMarkup?)null)));
            while (waiting.Count > 0)
            {
                (GameObject member, WayfoldBuildMarkup? inherited) = waiting.Pop();
                if (!member.activeSelf || IsLeftOut(member))
                {
                    continue;
                }
                WayfoldBuildMarkup? own = MarkupOf(member) is WayfoldBuildMarkup markup ? Resolve(markup, inherited) : (WayfoldBuildMarkup?)null;
                if (Includes(member))
                {
                    visit(member, own ?? inherited ?? Default);
                }
                Transform parent = member.transform;
                for (int index = parent.childCount - 1; index >= 0; index--)
                {
                    waiting.Push((parent.GetChild(index).gameObject, own?.applyToChildren == true ? own : inherited));
                }
            }
        }

        public bool Includes(GameObject member) => (LayerMask & 1 << member.layer) != 0;

        private WayfoldBuildMarkup Resolve(WayfoldBuildMarkup markup, WayfoldBuildMarkup? inherited)
        {
            markup.area = markup.overrideArea ? markup.area : Default.area;
            markup.generateLinks = markup.overrideGenerateLinks ? markup.generateLinks : Default.generateLinks;
            markup.ignoreFromBuild = markup.overrideIgnore ? markup.ignoreFromBuild : inherited?.ignoreFromBuild == true;
            return markup;
        }
    }
}
