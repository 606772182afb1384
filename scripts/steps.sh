# Runs named steps two at a time, and counts their tests. Sourced from the repository's root.
logs=build/logs
mkdir -p $logs
step_names=()

# A step's output goes to its log, and is shown if it fails.
step() {
    local name=$1
    shift
    while (($(jobs -rp | wc -l) >= 2)); do wait -n || true; done
    step_names+=("$name")
    rm -f "$logs/$name.ok"
    (
        start=$SECONDS
        if "$@" >"$logs/$name.log" 2>&1; then
            touch "$logs/$name.ok"
            echo "ok      $name ($((SECONDS - start)) s)"
            grep -iE '^[0-9]+ skipped: |^SKIPPED' "$logs/$name.log" | sed 's/^/        /' || true
        else
            tail -n 60 "$logs/$name.log"
            echo "FAILED  $name: see $logs/$name.log"
        fi
    ) &
}

# Ends on "N passed, N failed". A step counts its own tests, from doctest's or pytest's last line, or else as one.
finish_steps() {
    wait
    local name passed=0 failed=0 line
    for name in "${step_names[@]}"; do
        line=$(grep -E '^\[doctest\] test cases:|^[0-9]+ (passed|failed)' "$logs/$name.log" | tail -n 1) || true
        if [[ $line =~ ([0-9]+)\ passed ]]; then
            passed=$((passed + BASH_REMATCH[1]))
        elif [[ -e $logs/$name.ok ]]; then
            passed=$((passed + 1))
        fi
        if [[ $line =~ ([1-9][0-9]*)\ failed ]]; then
            failed=$((failed + BASH_REMATCH[1]))
        elif [[ ! -e $logs/$name.ok ]]; then
            failed=$((failed + 1))
        fi
    done
    echo "$passed passed, $failed failed"
    ((failed == 0))
}
