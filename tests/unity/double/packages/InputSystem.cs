using UnityDouble;

namespace UnityEngine.InputSystem
{
    public class Pointer
    {
        public static Pointer current { get; } = new Pointer();
        public Controls.ButtonControl press { get; } = new Controls.ButtonControl();
        public Controls.Vector2Control position { get; } = new Controls.Vector2Control();
    }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl
    {
        public bool wasPressedThisFrame => Engine.Click.HasValue;
    }

    public class Vector2Control
    {
        public Vector2 ReadValue() => Engine.Click ?? Vector3.zero;
    }
}
