//! Turns the table of handlers into code.

/// Defines `link` and `run_without_call` from a table whose rows have the form
/// `Name: pattern if guard => [attempts without calls] else [other attempts];`.
/// An attempt is an expression of type `Option<Flow>`, in which `$vm` is the [`FastPath`].
///
/// [`FastPath`]: super::fast_path::FastPath
macro_rules! handlers {
    ($vm:ident; $(
        $name:ident: $pattern:pat $(if $guard:expr)? =>
            $([$($quick:expr),+ $(,)?])? $(else [$($slow:expr),+ $(,)?])?;
    )*) => {
        use std::rc::Rc;

        use $crate::interpreter::bytecode::{Code, Target};
        use $crate::interpreter::vm::stack::Window;
        use $crate::interpreter::vm::threaded::{
            ChainEnd, Context, HAS_TAIL_CALLS, Handler, Operation, Routine,
        };
        use fast_path::{FastPath, decline, run_alone, run_in_chain};

        enum TableRow { $($name,)* Other }

        /// Gives each instruction its row and its first handler.
        #[expect(unused_variables, reason = "a guard uses only a part of its pattern")]
        pub(super) fn link(code: Code) -> Rc<Routine> {
            Rc::new(Routine::new(code, |instruction| match *instruction {
                $($pattern $(if $guard)? => (TableRow::$name as u8, {
                    const SLOW: Handler = handlers!(@chain $vm, $pattern, decline; $($($slow),+)?);
                    const QUICK: Handler = handlers!(@chain $vm, $pattern, SLOW; $($($quick),+)?);
                    if HAS_TAIL_CALLS { QUICK } else { SLOW }
                }),)*
                _ => (TableRow::Other as u8, decline),
            }))
        }

        /// Runs one instruction by those of its attempts that call no function.
        #[inline(always)]
        #[expect(unused_variables, reason = "an attempt uses only a part of its pattern")]
        pub(super) fn run_without_call(
            operations: &[Operation],
            index: Target,
            window: Window,
            context: &mut Context,
        ) -> ChainEnd {
            let operation = &operations[index as usize];
            match operation.row {
                $(row if row == TableRow::$name as u8 => {
                    run_alone(operation, index, window, context, #[inline(always)] |vm| {
                        $($(if let flow @ Some(_) = handlers!(@attempt $vm, $pattern, $quick)(vm) {
                            return flow;
                        })+)?
                        None
                    })
                })*
                _ => run_alone(operation, index, window, context, |_| None),
            }
        }
    };

    // A handler for the first attempt, which falls back on one for the next, and at last on `$end`.
    (@chain $vm:ident, $pattern:pat, $end:expr; $attempt:expr $(, $later:expr)*) => {{
        #[inline(never)]
        fn handler(chain: &[Operation], window: Window, context: &mut Context) -> Target {
            let fallback = handlers!(@chain $vm, $pattern, $end; $($later),*);
            run_in_chain(chain, window, context, fallback, #[inline(always)] |vm| {
                handlers!(@attempt $vm, $pattern, $attempt)(vm)
            })
        }
        handler
    }};
    (@chain $vm:ident, $pattern:pat, $end:expr;) => { $end };

    (@attempt $vm:ident, $pattern:pat, $attempt:expr) => {{
        #[inline(always)]
        fn attempt($vm: &mut FastPath) -> Option<Flow> {
            let $pattern = $vm.operation.instruction else { return None };
            $attempt
        }
        attempt
    }};
}

pub(super) use handlers;
