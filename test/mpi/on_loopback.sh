#!/usr/bin/env bash
# on_loopback.sh MPIEXEC [ARGUMENT...]: has Open MPI keep its ranks on this machine, however few cores that has, and
# even as root, which CI is. Other MPIs ignore these settings.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_mpi_yield_when_idle=1
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
# MPI never frees much of what it starts with, and has unloaded the modules that did it by the time that is reported.
export ASAN_OPTIONS=detect_leaks=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}
exec "$@"
