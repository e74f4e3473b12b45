using System;

namespace Wayfold.Unity
{
    // The library builds holes, links and pieces in the background. A query waits for those that Unity would show by then.
    public sealed partial class WayfoldSurface
    {
        [NonSerialized] private Changes changes;
        [NonSerialized] private bool hasNewPieces;

        /// <summary>Who waits for the edits that have not taken effect, from nobody to everybody.</summary>
        private enum Changes
        {
            None,

            /// <summary>Queries from the next frame on.</summary>
            Recent,

            /// <summary>Queries.</summary>
            Due,

            /// <summary>The step too: the scene has only just loaded, and its first paths must know.</summary>
            First,
        }

        /// <summary>Makes new holes, links and pieces take effect now.</summary>
        public void ApplyChanges()
        {
            if (hasNavMesh)
            {
                Host.Rebuild();
            }
        }

        internal void NoteHole() => Note(Changes.Recent);

        internal void NoteChange() => Note(Changes.Due);

        internal void EndFrame() => changes = changes == Changes.Recent ? Changes.Due : changes;

        /// <summary>In lockstep a query must not move an edit to another step, since other peers may not ask it.</summary>
        internal void ApplyDueChanges(bool isQuery)
        {
            if (changes == Changes.First || (changes == Changes.Due && isQuery && !WayfoldSettings.current.lockstep))
            {
                Rebuild();
            }
        }

        internal void AwaitPieces()
        {
            if (hasNewPieces)
            {
                Rebuild();
            }
        }

        private void Note(Changes kind)
        {
            kind = loadStep == WayfoldWorld.Steps ? Changes.First : kind;
            changes = kind > changes ? kind : changes;
        }

        private void Rebuild()
        {
            (changes, hasNewPieces) = (Changes.None, false);
            if (handle.GetInfo().IsOutdated)
            {
                using var sample = Profiling.Rebuild.Auto();
                handle.Rebuild();
            }
        }
    }
}
