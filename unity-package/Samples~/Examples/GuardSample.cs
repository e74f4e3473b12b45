using System.Collections;
using UnityEngine;

namespace Wayfold.Unity.Samples
{
    /// <summary>A guard whose brain patrols, chases what it sees, and looks into noises. Its strike is a C# action.</summary>
    [AddComponentMenu("Wayfold/Samples/Guard")]
    public sealed class GuardSample : Sample
    {
        private const string Brain = @"{
          ""blackboard"": { ""route"": ""route"" },
          ""root"": { ""name"": ""guard"", ""reactive"": true, ""selector"": [
            { ""name"": ""attack"", ""while"": ""target.visible"", ""sequence"": [
              { ""chase"": ""target.position"", ""speed"": 4 },
              { ""action"": ""strike"", ""id"": ""target.id"" } ] },
            { ""name"": ""search"", ""while"": ""target.known"", ""sequence"": [
              { ""investigate"": ""target.position"", ""speed"": 3, ""linger"": 2 },
              { ""set"": { ""target.known"": false } } ] },
            { ""patrol"": ""route"", ""speed"": 2, ""pause"": 1 } ] } }";

        private static readonly Vector3 Hideout = new Vector3(0, 0, -16);

        private WayfoldAgent thief;
        private WayfoldBrain brain;

        public int Strikes { get; private set; }

        protected override string Hint => $"Click to sneak. Caught {Strikes} times. {(brain != null ? brain.activePath : "")}";

        private void Start()
        {
            LookFrom(new Vector3(0, 40, -20));
            Floor(transform, 0, 0, 40, 40);
            Wall(transform, 0, 4, 10, 6);
            Wall(transform, 0, -12, 26, 1);
            Bake(gameObject);
            gameObject.AddComponent<WayfoldOccluder>();

            thief = Agent("Thief", Hideout, Color.green);
            thief.gameObject.AddComponent<WayfoldTarget>();
            thief.gameObject.AddComponent<WayfoldNoise>().range = 6;

            GameObject guard = Agent("Guard", new Vector3(-10, 0, -3), Color.red).gameObject;
            guard.AddComponent<WayfoldSensor>().range = 14;
            brain = guard.AddComponent<WayfoldBrain>();
            brain.definition = new TextAsset(Brain);
            brain.SetRoute("route", new[] { new Vector3(-10, 0, 11), new Vector3(10, 0, 11), new Vector3(10, 0, -3), new Vector3(-10, 0, -3) });
            brain.HandleCoroutine("strike", Strike);
        }

        private IEnumerator Strike(WayfoldAction action)
        {
            yield return new WaitForSeconds(0.3f);
            Strikes++;
            action.target.GetComponent<WayfoldAgent>().Warp(Hideout);
        }

        protected override void OnClick(Vector3 point)
        {
            thief.SetDestination(point);
            thief.GetComponent<WayfoldNoise>().Emit();
        }
    }
}
