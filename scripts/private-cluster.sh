# shellcheck shell=bash
# A throwaway Slurm cluster of two nodes, a and b, on loopback, for `make test-cluster` and the benchmark.
# It has no authentication: while it runs, any user of this machine can run jobs as you.
# Source this, then call cluster_start; the cluster stops and its folder goes when the script exits.

PATH=$PATH:/usr/sbin
cluster_dir=

# Retries a command five times a second. Usage: await SECONDS COMMAND...
await() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

# The first of three free ports, below the range that the kernel hands out.
cluster_free_ports() {
    local port
    while port=$((20000 + RANDOM % 10000)); do
        grep -qsE ":($(printf '%04X|%04X|%04X' $port $((port + 1)) $((port + 2)))) " /proc/net/tcp /proc/net/tcp6 || break
    done
    echo $port
}

cluster_configure() {
    local port host user
    port=$(cluster_free_ports) host=$(hostname -s) user=$(id -un)
    cat <<END
ClusterName=tengen
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmUser=$user
SlurmdUser=$user
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=5
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$cluster_dir/state
SlurmctldPidFile=$cluster_dir/controller.pid
SlurmctldLogFile=$cluster_dir/controller.log
SlurmdSpoolDir=$cluster_dir/spool-%n
SlurmdPidFile=$cluster_dir/node-%n.pid
SlurmdLogFile=$cluster_dir/node-%n.log
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
ReturnToService=2
MessageTimeout=5
KillWait=5
NodeName=a NodeHostname=$host NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=2
NodeName=b NodeHostname=$host NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=2
PartitionName=main Nodes=a,b Default=YES State=UP
END
    printf '%s\n' "$@"
}

cluster_start_controller() {
    (slurmctld -D >/dev/null 2>&1 &)
}

cluster_start_node() {
    mkdir -p "$cluster_dir/spool-$1"
    (slurmd -D -N "$1" >/dev/null 2>&1 &)
}

cluster_is_idle() {
    [[ $(sinfo --noheader --format='%D %t' 2>/dev/null) == '2 idle' ]]
}

# Each argument is one more line of slurm.conf.
cluster_start() {
    cluster_dir=$(mktemp -d /tmp/tengen-cluster.XXXXXX) # short, since sockets live in it
    trap cluster_stop EXIT
    trap 'exit 130' INT TERM
    unset "${!SLURM@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
    export SLURM_CONF=$cluster_dir/slurm.conf
    mkdir "$cluster_dir/state"
    cluster_configure "$@" >"$SLURM_CONF"
    cluster_start_controller
    await 30 test -s "$cluster_dir/controller.pid"
    cluster_start_node a
    cluster_start_node b
    await 60 cluster_is_idle || {
        echo "the private cluster did not start:" >&2
        tail -n 5 "$cluster_dir"/*.log >&2
        exit 1
    }
}

# The process numbers of a node's daemon, steps and jobs; with '*', of the controller's too. Daemons are
# known by this cluster's log files, which they hold open, and jobs by their environment.
cluster_processes() {
    local daemon="node-$1"
    [[ $1 != '*' ]] || daemon='*'
    {
        find /proc/[0-9]*/fd -maxdepth 1 -lname "$cluster_dir/$daemon.log"
        grep -lzxF "SLURM_CONF=$SLURM_CONF" /proc/[0-9]*/environ | xargs -r grep -lzx "SLURMD_NODENAME=${1/\*/.}"
    } 2>/dev/null | cut -d/ -f3 | sort -u || true
}

# Kills them without warning, as a power cut would. True once none is left.
cluster_kill() {
    local processes
    mapfile -t processes < <(cluster_processes "$1")
    ((${#processes[@]} > 0)) || return 0
    kill -KILL "${processes[@]}" 2>/dev/null
    return 1
}

cluster_stop() {
    local status=$?
    await 20 cluster_kill '*' || {
        echo "processes of the private cluster are still running: $(cluster_processes '*' | xargs)" >&2
        exit 1
    }
    rm -rf "$cluster_dir"
    exit $status
}
