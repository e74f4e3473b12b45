using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Wayfold.Unity.Editor
{
    /// <summary>Where each stored field of one of Unity's components goes in Wayfold's.</summary>
    internal sealed class ComponentMapping
    {
        public static readonly ComponentMapping Agent = new ComponentMapping("NavMeshAgent", 195, null,
            "m_AgentTypeID m_Radius m_Speed m_Acceleration avoidancePriority>m_AvoidancePriority m_AngularSpeed m_StoppingDistance m_AutoTraverseOffMeshLink " +
            "m_AutoBraking m_AutoRepath m_Height m_BaseOffset m_WalkableMask>m_AreaMask m_ObstacleAvoidanceType");

        public static readonly ComponentMapping Obstacle = new ComponentMapping("NavMeshObstacle", 208, null,
            "m_Shape m_Extents>m_Size m_MoveThreshold m_Carve m_CarveOnlyStationary m_Center m_TimeToStationary");

        // It serves every agent type, whatever it has stored.
        public static readonly ComponentMapping OffMeshLink = new ComponentMapping("OffMeshLink", 191, null,
            "m_AreaIndex>m_Area m_AgentTypeID m_Start>m_StartTransform m_End>m_EndTransform m_CostOverride>m_CostModifier " +
            "m_BiDirectional>m_Bidirectional m_Activated m_AutoUpdatePositions>m_AutoUpdatePosition", "m_AllAgentTypes", "m_NeedsTransforms");

        public static readonly ComponentMapping Link = new ComponentMapping("NavMeshLink", YamlObject.MonoBehaviour, "6eeb5dc026fdf4b488bc7ae0138ab719",
            "m_AgentTypeID m_StartPoint m_EndPoint m_StartTransform m_EndTransform m_Activated m_Width m_CostModifier " +
            "m_IsOverridingCost>m_UseCostModifier m_Bidirectional m_AutoUpdatePosition m_Area");

        public static readonly ComponentMapping Surface = new ComponentMapping("NavMeshSurface", YamlObject.MonoBehaviour, "7a5ac11cc976e418e8d13136b07e1f52",
            "m_AgentTypeID>m_AgentTypeIDs m_CollectObjects m_Size m_Center m_LayerMask m_UseGeometry m_DefaultArea m_GenerateLinks m_IgnoreNavMeshAgent " +
            "m_IgnoreNavMeshObstacle m_OverrideTileSize m_TileSize m_OverrideVoxelSize m_VoxelSize m_MinRegionArea m_NavMeshData " +
            "m_BakedNavMeshData>m_NavMeshData m_BuildHeightMesh");

        public static readonly ComponentMapping[] All =
        {
            Agent, Obstacle, OffMeshLink, Link, Surface,
            new ComponentMapping("NavMeshModifier", YamlObject.MonoBehaviour, "1e3fdca004f2d45fe8abbed571a8abd5",
                "m_OverrideArea>overrideArea m_Area>area m_OverrideGenerateLinks>overrideGenerateLinks m_GenerateLinks>generateLinks " +
                "m_IgnoreFromBuild>ignoreFromBuild m_ApplyToChildren>applyToChildren m_AffectedAgents"),
            new ComponentMapping("NavMeshModifierVolume", YamlObject.MonoBehaviour, "35e95dc5ff2b64380880dd7ac5922847",
                "m_Size>size m_Center>center m_Area>area m_AffectedAgents"),
        };

        /// <summary>The fields that every component has, which stay as they are.</summary>
        public static readonly HashSet<string> Common = new HashSet<string>(
            "m_ObjectHideFlags m_CorrespondingSourceObject m_PrefabInstance m_PrefabAsset m_PrefabParentObject m_PrefabInternal m_GameObject m_Enabled m_EditorHideFlags m_Name".Split(' '));

        /// <summary>The fields that only say what a component is, and in which format.</summary>
        public static readonly HashSet<string> Identifying = new HashSet<string> { "serializedVersion", "m_SerializedVersion", "m_Script", "m_EditorClassIdentifier" };

        private ComponentMapping(string name, int classID, string scriptGuid, string fields, params string[] flags)
        {
            (Name, ClassID, ScriptGuid, Flags) = (name, classID, scriptGuid, flags);
            Fields = fields.Split(' ').Select(field => field.Split('>')).ToDictionary(names => names.First(), names => names.Last());
        }

        public string Name { get; }

        public int ClassID { get; }

        /// <summary>Null for a component that is built into the engine.</summary>
        public string ScriptGuid { get; }

        public Type Type => TypeNames.Counterparts[Name];

        /// <summary>The new name of each field.</summary>
        public Dictionary<string, string> Fields { get; }

        /// <summary>Fields of the new component that are ticked.</summary>
        public string[] Flags { get; }

        /// <summary>Null if the class and the script are none of Unity's navigation.</summary>
        public static ComponentMapping Of(int classID, string script) =>
            Array.Find(All, mapping => mapping.ClassID == classID && (mapping.ScriptGuid == null || mapping.ScriptGuid == new YamlReference(script).Guid));

        public static ComponentMapping Of(YamlObject stored) => Of(stored.ClassID, stored.ClassID == YamlObject.MonoBehaviour ? stored["m_Script"] : null);

        /// <summary>Whether the numbers of a property are doubled: an obstacle's extents become its size.</summary>
        public static bool IsDoubled(string path) => path.Split('.')[0] == "m_Extents";

        public static string Doubled(string numbers) => Regex.Replace(numbers, @"-?\d+(\.\d+)?([eE][-+]?\d+)?",
            number => (2 * float.Parse(number.Value, CultureInfo.InvariantCulture)).ToString("R", CultureInfo.InvariantCulture));

        /// <summary>The new path of a property, as overrides and curves name it; null if it has none.</summary>
        public string PathOf(string path)
        {
            string field = path.Split('.')[0];
            return Common.Contains(field) ? path
                : !Fields.TryGetValue(field, out string name) ? null
                : name == "m_AgentTypeIDs" ? $"{name}.Array.data[0]" : name + path.Substring(field.Length);
        }

        /// <summary>The value of a property, as an override has it.</summary>
        public static string ValueOf(string path, string value) =>
            IsDoubled(path) ? Doubled(value)
            : path == "m_WalkableMask" ? unchecked((int)YamlReference.ParseID(value)).ToString(CultureInfo.InvariantCulture)
            : value;

        /// <summary>The value of a whole field. Unity writes a list of ints as its bytes.</summary>
        public string FieldValueOf(string field, string value) => Fields[field] == "m_AgentTypeIDs"
            ? string.Concat(Enumerable.Range(0, 4).Select(index => (YamlReference.ParseID(value) >> 8 * index & 0xff).ToString("x2")))
            : ValueOf(field, value);
    }
}
