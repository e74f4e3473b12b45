using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Wayfold.Unity.Tests.Editor")]
