#!/bin/bash
# The checks of the tests can fail.
# shellcheck disable=SC2016

# verdict STATUS SUMMARY BODY: of a run of one test with that body.
verdict() {
    printf 'test_it() {\n%s\n}\n' "$3" >it.sh
    ONLY=. EXCEPT='^$' exits "$1" "$ROOT/tests/run" "$MPILIMITS" it.sh
    same "$(tail -1 output)" "$2"
}

test_checks_fail_where_they_could_not_look() {
    verdict 0 "1 passed, 0 failed" 'echo a,b >f; echo 1,2 >>f; never_says x f; same "$(columns f b)" 2; prints_nothing true'
    for body in 'never_says x missing' 'same "$(false)" ""' 'same "$(false)" "$(false)"' 'prints_nothing false' \
        'prints_nothing echo x' 'echo a,b >f; echo 1,2 >>f; columns f c' 'echo a >f; echo 1 >>f; same "$(columns f a c)" "1 "'; do
        verdict 1 "0 passed, 1 failed" "$body"
    done
}

test_a_skip_fails_in_ci() {
    CI=true verdict 1 "0 passed, 1 failed" 'skip no tool'
    CI='' verdict 1 "0 passed, 0 failed, 1 skipped" 'skip no tool'
}

test_a_unit_program_that_crashes_or_has_no_test_fails() {
    printf '#!/bin/sh\necho /a\nkill -SEGV $$\n' >crashes
    printf '#!/bin/sh\n' >empty
    chmod +x crashes empty
    exits 1 "$ROOT/tests/run" "$MPILIMITS" crashes empty
    same "$(tail -1 output)" "0 passed, 2 failed"
}
