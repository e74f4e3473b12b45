// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>How a job stands.</summary>
    public enum JobStatus
    {
        /// <summary>It has not taken effect yet.</summary>
        Running = 0,

        /// <summary>It has taken effect.</summary>
        Done = 1,

        /// <summary>It was cancelled, and changed nothing.</summary>
        Cancelled = 2,

        /// <summary>
        /// It failed, and changed nothing. <c>Job.Wait</c> gives the status and the message at
        /// once.
        /// </summary>
        Failed = 3,
    }

    public unsafe partial struct Job
    {
        /// <summary>
        /// Reads how a job stands, and the share of its work that is behind it, from 0 to 1.
        /// Outside lockstep, a job that has finished takes effect now.
        /// </summary>
        public void Poll(out JobStatus status, out float progress)
        {
            JobStatus statusValue = default;
            float progressValue = default;
            Library.Check(Imports.wf_job_poll(World.Id, Id, &statusValue, &progressValue), owner);
            status = statusValue;
            progress = progressValue;
        }

        /// <summary>
        /// Waits for a job and lets it take effect. Its failure, if any, is this call's. Other
        /// threads can use the world meanwhile.
        /// </summary>
        public void Wait()
        {
            Library.Check(Imports.wf_job_wait(World.Id, Id), owner);
        }

        /// <summary>
        /// Makes sure that a job never takes effect, unless it already has. It does not wait.
        /// </summary>
        public void Cancel()
        {
            Library.Check(Imports.wf_job_cancel(World.Id, Id), owner);
        }

        /// <summary>
        /// Gives up a job's handle and frees its result. A running build still takes effect.
        /// </summary>
        public void Release()
        {
            Library.Check(Imports.wf_job_release(World.Id, Id), owner);
        }
    }
}
