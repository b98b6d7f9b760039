import os

from spack.package import *


class Mpilimits(MakefilePackage):
    """Finds the size at which an MPI operation stops working, and why."""

    # `make dist` writes the tarball; Spack looks for it in the current folder or in a mirror.
    url = "file://{0}/mpilimits-0.2.0.tar.gz".format(os.getcwd())
    manual_download = True

    license("BSD-3-Clause")

    version("0.2.0")

    variant("plots", default=True, description="Draw plots with gnuplot")

    depends_on("c", type="build")
    depends_on("pkgconfig", type="build")
    depends_on("glib@2.68:")
    depends_on("jansson@2.13:")
    depends_on("gnuplot@5.4: +cairo", type="run", when="+plots")
    # No MPI: the probes are built at run time, with whichever MPI is to be tested.

    @property
    def install_targets(self):
        return ["install", "PREFIX={0}".format(self.prefix)]
