using UnityEngine;

namespace Wayfold.Unity
{
    /// <summary>Shows an int as one of the areas of <see cref="WayfoldSettings"/>.</summary>
    public sealed class AreaAttribute : PropertyAttribute { }

    /// <summary>Shows an int as a set of the areas of <see cref="WayfoldSettings"/>.</summary>
    public sealed class AreaMaskAttribute : PropertyAttribute { }

    /// <summary>Shows an int as one of the agent types of <see cref="WayfoldSettings"/>.</summary>
    public sealed class AgentTypeAttribute : PropertyAttribute
    {
        /// <summary>With <paramref name="allowsAll"/>, -1 can be chosen too, for all types.</summary>
        public AgentTypeAttribute(bool allowsAll = false) => AllowsAll = allowsAll;

        internal bool AllowsAll { get; }
    }
}
