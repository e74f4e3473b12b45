using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Wayfold.Unity.Editor")]
