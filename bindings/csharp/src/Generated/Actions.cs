// Generated from include/wayfold.h by `cargo xtask csharp generate`; do not edit.

using System;
using System.Runtime.InteropServices;

namespace Wayfold.Core
{
    /// <summary>What a brain wants of the game. Skip kinds that you do not know.</summary>
    public enum ActionEventKind
    {
        /// <summary>Start the action.</summary>
        Requested = 0,

        /// <summary>Stop the action: the brain has moved on.</summary>
        Cancelled = 1,
    }

    /// <summary>
    /// What kind of thing an action is. Fail those that you do not know: a later release may
    /// add some.
    /// </summary>
    public enum Verb
    {
        /// <summary>One of the game's own, told apart by its name.</summary>
        Custom = 0,

        /// <summary>
        /// Go to within <c>Number</c> metres of <c>Point</c>. Patrols and investigations ask for
        /// this too.
        /// </summary>
        MoveTo = 1,

        /// <summary>
        /// Catch up to within <c>Number</c> metres of <c>Id</c>, or if that is zero, of
        /// <c>Point</c>.
        /// </summary>
        Chase = 2,

        /// <summary>Get <c>Number</c> metres away from <c>Point</c>.</summary>
        Flee = 3,

        /// <summary>
        /// Go to a spot within <c>Number</c> metres that is hidden from <c>Point</c>.
        /// </summary>
        TakeCover = 4,

        /// <summary>Follow the flow field <c>Id</c> to its goal.</summary>
        FollowField = 5,

        /// <summary>
        /// Stand and look about. The brain cancels it after <c>Number</c> seconds.
        /// </summary>
        LookAround = 6,

        /// <summary>
        /// Run one of the game's own services, told apart by its name. It needs no
        /// <c>BrainAction.Finish</c>, is never cancelled, and lasts until the next step.
        /// </summary>
        Service = 7,
    }

    /// <summary>The bare id of one <c>BrainAction</c>, for arrays and native memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct BrainActionId : IEquatable<BrainActionId>
    {
        private readonly ulong id;

        /// <summary>Takes the bits of an id, as from <see cref="Bits"/>.</summary>
        public BrainActionId(ulong bits) => id = bits;

        /// <summary>The id as the C API has it. It may differ from run to run.</summary>
        public ulong Bits => id;

        /// <summary>Whether this is the default, which stands for none.</summary>
        public bool IsNull => id == 0;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(BrainActionId left, BrainActionId right) => left.id == right.id;

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(BrainActionId left, BrainActionId right) => left.id != right.id;

        /// <inheritdoc/>
        public bool Equals(BrainActionId other) => id == other.id;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BrainActionId other && id == other.id;

        /// <inheritdoc/>
        public override int GetHashCode() => id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"BrainAction {id:x}";
    }

    /// <summary>
    /// One run of an action. It lasts until its brain has taken its result, or until the step
    /// after its cancellation.
    /// </summary>
    public readonly unsafe partial struct BrainAction : IEquatable<BrainAction>
    {
        private readonly World owner;

        /// <summary>Joins an id to the <see cref="Core.World"/> that it came from.</summary>
        public BrainAction(World owner, BrainActionId id)
        {
            this.owner = Require.NotNull(owner, nameof(owner));
            Id = id;
        }

        /// <summary>The bare id, as batches and results have it.</summary>
        public BrainActionId Id { get; }

        /// <summary>What it belongs to.</summary>
        public World World => owner ?? throw Require.Unassigned(nameof(BrainAction));

        /// <summary>Whether this is the default, which stands for none. One that was removed is not.</summary>
        public bool IsNull => Id.IsNull;

        /// <summary>Takes the bare id.</summary>
        public static implicit operator BrainActionId(BrainAction handle) => handle.Id;

        /// <summary>Whether both stand for the same thing.</summary>
        public static bool operator ==(BrainAction left, BrainAction right) => left.Equals(right);

        /// <summary>Whether they stand for different things.</summary>
        public static bool operator !=(BrainAction left, BrainAction right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(BrainAction other) => Id == other.Id && (IsNull || owner == other.owner);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BrainAction other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => Id.ToString();
    }

    /// <summary>
    /// What a brain wants done. Arguments that its leaf does not give are zero.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ActionInfo
    {
        /// <summary>Its action.</summary>
        public BrainActionId Action;

        /// <summary>Who asks. In a cancellation it may have been removed.</summary>
        public BrainId Brain;

        /// <summary>Its id.</summary>
        public ulong Id;

        /// <summary>Its point.</summary>
        public Vec3 Point;

        /// <summary>How that point moves.</summary>
        public Vec3 Velocity;

        /// <summary>Its number.</summary>
        public float Number;

        /// <summary>Metres per second to move at; 0 for the body's own speed.</summary>
        public float Speed;

        /// <summary>Its verb.</summary>
        public Verb Verb;

        /// <summary>
        /// The index of the leaf. With the definition and the verb, it decides the name and the
        /// text.
        /// </summary>
        public int Node;

        private fixed byte name[64];

        /// <summary>As the definition has it, or for a built-in verb, such as "move_to".</summary>
        public readonly string Name
        {
            get
            {
                fixed (byte* bytes = name)
                {
                    return Utf8.DecodeName(new ReadOnlySpan<byte>(bytes, 64));
                }
            }
        }

        private fixed byte text[64];

        /// <summary>Its text.</summary>
        public readonly string Text
        {
            get
            {
                fixed (byte* bytes = text)
                {
                    return Utf8.DecodeName(new ReadOnlySpan<byte>(bytes, 64));
                }
            }
        }

        private fixed int reserved[4];
    }

    /// <summary>A request or a cancellation of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe partial struct ActionEvent
    {
        /// <summary>Its kind.</summary>
        public ActionEventKind Kind;

        private int reserved;

        /// <summary>Its info.</summary>
        public ActionInfo Info;
    }

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Reads the requests and cancellations of the last step, in order: a branch that loses
        /// its turn is cancelled before the one that takes over is requested.
        /// </summary>
        public ReadOnlySpan<ActionEvent> GetActionEvents(ResultList<ActionEvent> events)
        {
            Require.NotNull(events, nameof(events)).Clear();
            int count;
            while (!TryGetActionEvents(events.Room, out count))
            {
                Require.Grown(events.Grow(count));
            }
            events.Fill(count);
            return events.AsSpan();
        }

        /// <summary>
        /// Reads the requests and cancellations of the last step, in order: a branch that loses
        /// its turn is cancelled before the one that takes over is requested.
        /// </summary>
        /// <returns>False if a span is too short. Its count then says what it needs.</returns>
        public bool TryGetActionEvents(Span<ActionEvent> events, out int count)
        {
            count = 0;
            bool fitted;
            fixed (ActionEvent* eventsPointer = events)
            fixed (int* countPointer = &count)
            {
                fitted = Library.Fitted(Imports.wf_world_get_action_events(Id, eventsPointer, events.Length, countPointer), this);
            }
            return fitted;
        }
    }

    public unsafe partial struct BrainAction
    {
        /// <summary>Reads an action, with its arguments as of its brain's last tick.</summary>
        public ActionInfo GetInfo()
        {
            ActionInfo infoValue = default;
            Library.Check(Imports.wf_action_get_info(World.Id, Id, &infoValue), owner);
            return infoValue;
        }

        /// <summary>
        /// Ends an action. Its brain goes on when it next thinks. It does no harm to finish one
        /// whose cancellation the game has yet to handle.
        /// </summary>
        public void Finish(bool succeeded)
        {
            Library.Check(Imports.wf_action_finish(World.Id, Id, succeeded ? 1 : 0), owner);
        }
    }
}
