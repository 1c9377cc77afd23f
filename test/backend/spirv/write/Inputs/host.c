// host.c: runs a compute shader on a Vulkan device, and compares its values with those of the host's own `checksum`.
//
// The shader has one storage buffer of 64-bit integers, and workgroup i replaces item i with its checksum.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { COUNT = 512, MOST_WORDS = 1 << 20 };

uint64_t checksum(uint64_t seed);

#define CHECK(call) require((call) >= VK_SUCCESS, #call)

static void require(int holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "host: failed: %s\n", what);
    exit(2);
  }
}

// Small numbers of both signs, and then numbers that use every bit.
static uint64_t input(uint64_t i) { return i < COUNT / 2 ? i - COUNT / 4 : i * UINT64_C(0x9e3779b97f4a7c15); }

typedef struct host {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice device;
  VkBuffer buffer;
  VkDeviceMemory memory;
  uint64_t *items;
  VkDescriptorSetLayout set_layout;
  VkPipelineLayout layout;
  VkPipeline pipeline;
  VkDescriptorPool pool;
  VkDescriptorSet set;
} host;

// Opens the first device, with every feature that it has.
static void open_device(host *self) {
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
  VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  CHECK(vkCreateInstance(&instance, NULL, &self->instance));
  uint32_t count = 1;
  CHECK(vkEnumeratePhysicalDevices(self->instance, &count, &self->physical));
  require(count == 1, "finding a device");
  VkPhysicalDeviceVulkan12Features later = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &later};
  vkGetPhysicalDeviceFeatures2(self->physical, &features);
  VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
  CHECK(vkCreateDevice(self->physical, &device, NULL, &self->device));
}

// The software driver has one type of memory, which the host sees without a flush.
static void make_buffer(host *self) {
  VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = COUNT * sizeof *self->items,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  CHECK(vkCreateBuffer(self->device, &buffer, NULL, &self->buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(self->device, self->buffer, &needs);
  VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
  CHECK(vkAllocateMemory(self->device, &memory, NULL, &self->memory));
  CHECK(vkBindBufferMemory(self->device, self->buffer, self->memory, 0));
  CHECK(vkMapMemory(self->device, self->memory, 0, VK_WHOLE_SIZE, 0, (void **)&self->items));
}

static VkShaderModule load_shader(const host *self, const char *path) {
  static uint32_t words[MOST_WORDS];
  FILE *file = fopen(path, "rb");
  require(file != NULL, "opening the shader");
  size_t size = fread(words, 1, sizeof words, file);
  require(feof(file) && fclose(file) == 0, "reading the shader");
  VkShaderModuleCreateInfo code = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = words};
  VkShaderModule shader;
  CHECK(vkCreateShaderModule(self->device, &code, NULL, &shader));
  return shader;
}

static void make_pipeline(host *self, VkShaderModule shader) {
  VkDescriptorSetLayoutBinding binding = {.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                          .descriptorCount = 1,
                                          .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
  VkDescriptorSetLayoutCreateInfo set = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding};
  CHECK(vkCreateDescriptorSetLayout(self->device, &set, NULL, &self->set_layout));
  VkPipelineLayoutCreateInfo layout = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &self->set_layout};
  CHECK(vkCreatePipelineLayout(self->device, &layout, NULL, &self->layout));
  VkComputePipelineCreateInfo pipeline = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                          .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                    .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                    .module = shader,
                                                    .pName = "main"},
                                          .layout = self->layout};
  CHECK(vkCreateComputePipelines(self->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &self->pipeline));
  vkDestroyShaderModule(self->device, shader, NULL);
}

static void bind_buffer(host *self) {
  VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1};
  VkDescriptorPoolCreateInfo pool = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
  VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                     .descriptorSetCount = 1,
                                     .pSetLayouts = &self->set_layout};
  CHECK(vkCreateDescriptorPool(self->device, &pool, NULL, &self->pool));
  set.descriptorPool = self->pool;
  CHECK(vkAllocateDescriptorSets(self->device, &set, &self->set));
  VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = self->set,
                                .descriptorCount = 1,
                                .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                .pBufferInfo = &(VkDescriptorBufferInfo){self->buffer, 0, VK_WHOLE_SIZE}};
  vkUpdateDescriptorSets(self->device, 1, &write, 0, NULL);
}

static void dispatch(const host *self) {
  VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
  VkCommandBuffer commands;
  CHECK(vkCreateCommandPool(self->device, &pool, NULL, &one.commandPool));
  CHECK(vkAllocateCommandBuffers(self->device, &one, &commands));
  VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->layout, 0, 1, &self->set, 0, NULL);
  vkCmdDispatch(commands, COUNT, 1, 1);
  CHECK(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(self->device, 0, 0, &queue);
  VkSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  CHECK(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
  vkDestroyCommandPool(self->device, one.commandPool, NULL);
}

static void close_device(const host *self) {
  vkDestroyDescriptorPool(self->device, self->pool, NULL);
  vkDestroyPipeline(self->device, self->pipeline, NULL);
  vkDestroyPipelineLayout(self->device, self->layout, NULL);
  vkDestroyDescriptorSetLayout(self->device, self->set_layout, NULL);
  vkDestroyBuffer(self->device, self->buffer, NULL);
  vkFreeMemory(self->device, self->memory, NULL);
  vkDestroyDevice(self->device, NULL);
  vkDestroyInstance(self->instance, NULL);
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: host SHADER.spv");
  host self = {0};
  open_device(&self);
  make_buffer(&self);
  make_pipeline(&self, load_shader(&self, argv[1]));
  bind_buffer(&self);
  for (uint64_t i = 0; i < COUNT; i++)
    self.items[i] = input(i);
  dispatch(&self);
  int agreed = 0;
  for (uint64_t i = 0; i < COUNT; i++) {
    uint64_t expected = checksum(input(i));
    if (self.items[i] == expected)
      agreed++;
    else
      printf("of %#" PRIx64 ": the device has %#" PRIx64 ", the host %#" PRIx64 "\n", input(i), self.items[i],
             expected);
  }
  close_device(&self);
  printf("%d of %d values agree\n", agreed, COUNT);
  return agreed != COUNT;
}
