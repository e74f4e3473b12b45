using System.Collections;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;

namespace Wayfold.Unity.Tests
{
    public sealed class BrainDebuggerTests : Yard
    {
        const string Sentry = @"{ ""blackboard"": { ""pace"": 1, ""alarms"": 0 }, ""root"": { ""reactive"": true, ""selector"": [
            { ""name"": ""alert"", ""while"": ""target.visible"", ""wait"": 99 },
            { ""utility"": [{ ""name"": ""doze"", ""wait"": 99, ""score"": 0.25 }] }] } }";

        WayfoldBrain AddSentry()
        {
            GameObject guard = Empty("Guard", Vector3.zero);
            guard.AddComponent<WayfoldSensor>();
            var brain = guard.AddComponent<WayfoldBrain>();
            Engine.Assets["Assets/Sentry.json"] = brain.definition = new TextAsset(Sentry);
            return brain;
        }

        [UnityTest]
        public IEnumerator TheWindowSaysWhyAndRecordsOnlyWhileItIsOpen()
        {
            WayfoldBrain brain = AddSentry();
            Session.ChooseMenu("Window/AI/Wayfold Brain Debugger");
            StringAssert.Contains("Play a scene", Session.ShowWindow());
            yield return null;
            Session.UpdateWindow();
            yield return null;
            Empty("The \"Thief\"", At(0, 5)).AddComponent<WayfoldTarget>();
            yield return Until(() => brain.activePath == "alert", 1);
            Session.UpdateWindow();
            string shown = Session.ShowWindow();
            foreach (string line in new[] { "Guard: alert", "alert  99  [running]", "doze  99  [interrupted]  score 0.25", "pace = 1", "The _Thief_: seen at (0, 0, 5)", "alert started, as target.visible holds" })
                StringAssert.Contains(line, shown);

            Session.ShowWindow(Engine.Shown.Single(line => line.Contains(" s   doze")));
            StringAssert.Contains("target.visible = false", Session.ShowWindow());
            Session.CloseWindow();
            StringAssert.Contains("\"moments\":[]", brain.native.GetReport(0));
        }

        [UnityTest]
        public IEnumerator ASavedFileReachesTheRunningGameUnlessItIsBroken()
        {
            WayfoldBrain brain = AddSentry();
            brain.SetValue("alarms", 3);
            yield return null;
            LogAssert.Expect(LogType.Error, new Regex("was not reloaded: .*line 1, column 3"));
            Session.Reimport("Assets/Sentry.json", "{ broken");
            Assert.AreEqual("doze", brain.activePath);
            Session.Reimport("Assets/Sentry.json", Sentry.Replace("doze", "nap").Replace("\"pace\": 1", "\"pace\": 2"));
            yield return null;
            Assert.AreEqual(("nap", 2f, 3f), (brain.activePath, brain.GetValue("pace").Number, brain.GetValue("alarms").Number));
        }
    }
}
