const sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
put(get_image_channel_data_type(image) == CLK_UNSIGNED_INT32), put(get_image_channel_data_type(image));
put(get_image_width(image)), put(get_image_dim(image).y);
put(read_imageui(image, (int2)(id & 3, 0)).z), put(read_imageui(image, nearest, (int2)(id, 0)).w);
