using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wayfold.Core;

namespace Wayfold.Unity
{
    // The conditions and services that scripts provide.
    public sealed partial class WayfoldBrain
    {
        private readonly Dictionary<string, Func<bool>> conditions = new Dictionary<string, Func<bool>>();
        private readonly Dictionary<string, Action<WayfoldAction>> services = new Dictionary<string, Action<WayfoldAction>>();

        [NonSerialized] private (string name, int key)[] conditionKeys;

        /// <summary>Answers a key that the file declares as a "condition". It is asked before each of the brain's turns to think.</summary>
        public void HandleCondition(string key, Func<bool> holds) => conditions[key] = holds ?? throw new ArgumentNullException(nameof(holds));

        /// <summary>Runs a "service" of the file. It gets the leaf's arguments, and need not be finished.</summary>
        public void HandleService(string serviceName, Action<WayfoldAction> run) => services[serviceName] = run ?? throw new ArgumentNullException(nameof(run));

        private static (string, int)[] ConditionsOf(BrainDefinition file) =>
            file.GetKeys(new ResultList<KeyInfo>()).ToArray().Select((info, key) => (info, key))
                .Where(own => own.info.IsCondition).Select(own => (own.info.Name, own.key)).ToArray();

        internal override void BeforeStep(float seconds)
        {
            if (handle.IsNull || conditionKeys.Length == 0 || !handle.IsDue(seconds))
            {
                return;
            }

            // A condition may disable the brain.
            for (int index = 0; !handle.IsNull && index < conditionKeys.Length; index++)
            {
                ((string condition, int key), Brain asking) = (conditionKeys[index], handle);
                bool holds = Ask(condition);
                if (handle.Id.Bits == asking.Id.Bits)
                {
                    handle.SetValue(key, holds);
                }
            }
        }

        private bool Ask(string condition)
        {
            if (!conditions.TryGetValue(condition, out Func<bool> holds))
            {
                Debug.LogError($"WayfoldBrain \"{name}\" has no handler for the condition \"{condition}\", which will always be false. Call HandleCondition for it.", this);
                conditions[condition] = holds = () => false;
            }
            try
            {
                return holds();
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, this);
                return false;
            }
        }

        internal void Serve(WayfoldAction service)
        {
            if (!services.TryGetValue(service.name, out Action<WayfoldAction> run))
            {
                Debug.LogError($"WayfoldBrain \"{name}\" has no handler for the service \"{service.name}\". Call HandleService for it.", this);
                services[service.name] = null;
            }

            Helpers.Raise(run, service, this);
        }
    }
}
