low.kernel.def target<amdgpu.rdna3.core> @k() { low.return }
