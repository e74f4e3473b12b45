//! Registers the two methods that every script calls in every frame.
//!
//! For a `#[func]`, the bindings either borrow the node, which takes a system call, or cast it by
//! its class's name. Both cost more than these methods do. This is what `#[func]` expands to, except
//! that the method gets only the node's id.

use godot::obj::GodotClass;
use godot::prelude::*;
use godot::private::{CallContext, Signature, Storage, as_storage};
use godot::register::info::MethodFlags;
use godot::register::private::method::ClassMethodInfo;
use godot::sys;

/// A method with no parameters.
pub trait DirectCall {
    type Class: GodotClass;
    type Answer: ToGodot + std::fmt::Debug;
    const CLASS: &str;
    const NAME: &str;

    fn call(node: InstanceId) -> Self::Answer;
}

/// Registers `name` of a class, which must be registered already, as a call of `body`.
macro_rules! register_direct_call {
    ($Class:ident, $name:ident, $Answer:ty, $body:expr) => {{
        struct Call;
        impl $crate::agent::direct_calls::DirectCall for Call {
            type Class = $Class;
            type Answer = $Answer;
            const CLASS: &str = stringify!($Class);
            const NAME: &str = stringify!($name);

            fn call(node: InstanceId) -> $Answer {
                $body(node)
            }
        }
        $crate::agent::direct_calls::register::<Call>();
    }};
}
pub(super) use register_direct_call;

pub fn register<M: DirectCall>() {
    // SAFETY: both functions take no parameters and write an `M::Answer`, as the signature says.
    let method = unsafe {
        ClassMethodInfo::from_signature::<M::Class, (), M::Answer>(
            M::NAME.into(),
            Some(call_with_variants::<M>),
            Some(call_with_pointers::<M>),
            MethodFlags::NORMAL,
            &[],
            Vec::new(),
        )
    };
    method.register_extension_class_method();
}

fn forward<M: DirectCall>(instance: sys::GDExtensionClassInstancePtr, (): ()) -> M::Answer {
    // SAFETY: Godot passes a live instance of the class that the method is registered for.
    let id = unsafe {
        let object = as_storage::<M::Class>(instance).base().obj_sys();
        sys::interface_fn!(object_get_instance_id)(object)
    };
    M::call(InstanceId::from_i64(id as i64))
}

unsafe extern "C" fn call_with_variants<M: DirectCall>(
    _method: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    answer: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    let context = CallContext::func(M::CLASS, M::NAME);
    // SAFETY: the pointers are Godot's, for this call.
    unsafe {
        godot::private::handle_fallible_varcall(&context, &mut *error, || {
            Signature::<(), M::Answer>::in_varcall(
                instance,
                &context,
                arguments,
                count,
                &[],
                answer,
                error,
                forward::<M>,
            )
        });
    }
}

unsafe extern "C" fn call_with_pointers<M: DirectCall>(
    _method: *mut std::ffi::c_void,
    instance: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    answer: sys::GDExtensionTypePtr,
) {
    let (context, kind) = (CallContext::func(M::CLASS, M::NAME), sys::PtrcallType::Standard);
    // SAFETY: the pointers are Godot's, for this call.
    godot::private::handle_fallible_ptrcall(&context, || unsafe {
        Signature::<(), M::Answer>::in_ptrcall(
            instance,
            &context,
            arguments,
            answer,
            forward::<M>,
            kind,
        )
    });
}
